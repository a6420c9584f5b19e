#include "compiler/Driver/Options/CommandLine.h"

#include "compiler/Api/Support/Text.h"
#include "texc/view.hpp"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

namespace texc::driver {
namespace {

/// Lists each option as it is written, `--name=VALUE`, with its help wrapped beside it.
class HelpFormatter : public CLI::Formatter {
public:
  std::string make_help(const CLI::App *app, std::string /*name*/,
                        CLI::AppFormatMode mode) const override {
    return app->get_description() + make_groups(app, mode);
  }

  std::string make_option(const CLI::Option *option, bool /*isPositional*/) const override {
    constexpr size_t column = 26;
    std::string usage = "  " + option->get_name();
    if (option->get_expected() > 0)
      usage += (option->get_lnames().empty() ? " " : "=") + option->get_type_name();
    const std::string ownLine = usage.size() + 2 > column ? std::exchange(usage, "") + "\n" : "";
    usage.resize(column, ' ');
    return ownLine + api::wrap(usage, option->get_description());
  }
};

} // namespace

CommandLine::CommandLine(std::string command, std::string introduction,
                         llvm::ArrayRef<const char *> arguments)
    : command(std::move(command)), arguments(arguments),
      app(std::make_unique<CLI::App>(std::move(introduction))) {
  app->formatter(std::make_shared<HelpFormatter>());
  // `parse` tells the positional arguments from unknown options, for which it suggests a name.
  app->allow_extras();
  // CLI11's own flag would wait for the errors of the options after it.
  app->set_help_flag();
  const Action showHelp = [this](llvm::StringRef) {
    fmt::print("{}", app->help());
    throw HelpShown();
  };
  option("--help", "", "Show this help.", showHelp);
  option("-h", "", "", showHelp);
}

CommandLine::~CommandLine() = default;

void CommandLine::option(llvm::StringRef name, llvm::StringRef valueName, llvm::StringRef help,
                         Action action) {
  const bool takesValue = !valueName.empty();
  auto act = [this, name = name.str(), takesValue,
              action = std::move(action)](const CLI::results_t &values) {
    // A flag that stands alone has the value "true".
    if (takesValue ? values.back().empty() : values.back() != "true")
      fail(name + (takesValue ? " needs a value" : " takes no value"));
    try {
      action(values.back());
    } catch (const Error &error) {
      throw Error(fmt::format("{}: {}", name, error.what()));
    }
    return true;
  };
  // Actions run in the order in which they are written, so that the last word counts.
  app->add_option(name.str(), CLI::callback_t(std::move(act)), help.str())
      ->expected(takesValue ? 1 : 0)
      ->type_name(valueName.str())
      ->group(help.empty() ? "" : group)
      ->take_last()
      ->trigger_on_parse();
}

void CommandLine::flag(llvm::StringRef name, llvm::StringRef help, bool &target) {
  option(name, "", help, [&target](llvm::StringRef) { target = true; });
}

void CommandLine::text(llvm::StringRef name, llvm::StringRef valueName, llvm::StringRef help,
                       std::string &target) {
  option(name, valueName, help, [&target](llvm::StringRef value) { target = value.str(); });
}

/// CLI11 would take the next argument as the value of `--name=`, `=x` as that of `-o=x`, and a
/// mistyped `-output` as `-o utput`.
std::vector<std::string> CommandLine::separateValues() const {
  std::vector<std::string> words;
  bool isValue = false;
  for (const llvm::StringRef argument : arguments) {
    words.push_back(argument.str());
    if (std::exchange(isValue, false) || !argument.starts_with("-") || argument == "-" ||
        llvm::is_contained(words, "--"))
      continue;
    const auto [name, value] = argument.split('=');
    const CLI::Option *option = app->get_option_no_throw(name.str());
    if (!option && !name.starts_with("--") && app->get_option_no_throw(name.take_front(2).str()))
      refuseUnknown(name);
    if (!option || option->get_expected() == 0)
      continue;
    isValue = name == argument;
    if (!isValue) {
      words.back() = name.str();
      words.push_back(value.str());
    }
  }
  return words;
}

std::vector<std::string> CommandLine::parse() {
  const std::vector<std::string> words = separateValues();
  try {
    app->parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::ArgumentMismatch &) {
    // Only the last word can lack its value.
    fail(words.back() + " needs a value");
  }
  std::vector<std::string> positional = app->remaining();
  const auto end = llvm::find(positional, "--");
  for (const llvm::StringRef word : llvm::make_range(positional.begin(), end))
    if (word.starts_with("-") && word != "-")
      refuseUnknown(word.split('=').first);
  if (end != positional.end())
    positional.erase(end);
  return positional;
}

void CommandLine::fail(const std::string &message) const {
  throw Error(fmt::format("{} (see '{} --help')", message, command));
}

int64_t CommandLine::parseInteger(llvm::StringRef text, int64_t least, int64_t most) {
  int64_t value = 0;
  if (text.getAsInteger(10, value) || value < least || value > most)
    throw Error(fmt::format("'{}' is not a whole number from {} to {}", text.str(), least, most));
  return value;
}

size_t CommandLine::findChoice(llvm::StringRef given, llvm::StringRef words) {
  llvm::SmallVector<llvm::StringRef> choices;
  words.split(choices, '|');
  const auto *found =
      llvm::find_if(choices, [&](llvm::StringRef word) { return word.equals_insensitive(given); });
  if (found == choices.end())
    throw Error(fmt::format("'{}' is not one of {}", given.str(), words.str()));
  return found - choices.begin();
}

void CommandLine::refuseUnknown(llvm::StringRef name) const {
  std::vector<std::string> names;
  for (const CLI::Option *option : app->get_options())
    names.push_back((option->get_lnames().empty() ? "-" : "--") + option->get_single_name());
  fail(fmt::format("unknown option '{}'{}", name.str(), api::suggest(name, names)));
}

} // namespace texc::driver
