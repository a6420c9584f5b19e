// What each command declares its options to. CLI11 parses them and lists them in the help; its
// header is slow to compile, and so stays in CommandLine.cpp.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace CLI {
class App;
} // namespace CLI

namespace texc::driver {

/// Thrown once `--help` has been answered.
struct HelpShown {};

class CommandLine {
public:
  using Action = std::function<void(llvm::StringRef value)>;

  /// `command` is what the user typed before `arguments`, such as "texc run".
  CommandLine(std::string command, std::string introduction,
              llvm::ArrayRef<const char *> arguments);
  ~CommandLine();

  /// Starts a part of the help.
  void section(llvm::StringRef title) { group = title; }

  /// An option that is written `NAME=VALUE` or `NAME VALUE`, or alone if `valueName` is empty. One
  /// without `help` is not listed. `action` throws `Error` to refuse the value.
  void option(llvm::StringRef name, llvm::StringRef valueName, llvm::StringRef help, Action action);
  void flag(llvm::StringRef name, llvm::StringRef help, bool &target);
  void text(llvm::StringRef name, llvm::StringRef valueName, llvm::StringRef help,
            std::string &target);

  template <class T>
  void integer(llvm::StringRef name, llvm::StringRef help, T &target, int64_t least, int64_t most) {
    option(name, "N", help, [&target, least, most](llvm::StringRef value) {
      target = parseInteger(value, least, most);
    });
  }

  template <class T>
  void choice(llvm::StringRef name, llvm::StringRef help, T &target,
              const std::vector<std::pair<llvm::StringRef, T>> &choices) {
    std::string words;
    for (const auto &[word, value] : choices)
      words += (words.empty() ? "" : "|") + word.str();
    option(name, words, help, [&target, words, choices](llvm::StringRef given) {
      target = choices[findChoice(given, words)].second;
    });
  }

  /// Runs the options' actions and returns the other arguments.
  std::vector<std::string> parse();

  /// Throws an `Error` that ends by pointing to the help.
  [[noreturn]] void fail(const std::string &message) const;

  static int64_t parseInteger(llvm::StringRef text, int64_t least, int64_t most);

private:
  static size_t findChoice(llvm::StringRef given, llvm::StringRef words);
  std::vector<std::string> separateValues() const;
  [[noreturn]] void refuseUnknown(llvm::StringRef name) const;

  std::string command;
  llvm::ArrayRef<const char *> arguments;
  std::unique_ptr<CLI::App> app;
  std::string group = "Options";
};

} // namespace texc::driver
