#include "compiler/Driver/Driver.h"

#include "compiler/Api/Support/Interruption.h"
#include "compiler/Api/Support/Text.h"
#include "compiler/Driver/Commands/Commands.h"
#include "compiler/Driver/Support/Messages.h"

#include "llvm/Support/FileSystem.h"

#include <fmt/core.h>

#include <cstring>

namespace texc::driver {
namespace {

struct Command {
  const char *name;
  void (*function)(CommandLine &);
  const char *arguments;
  const char *summary;
  const char *details;
};

/// The first is what `texc FILE` means.
constexpr std::array commands{
    Command{"compile", compile, "FILE [-o OUT.cpp]", "Write the program as a C++ function.",
            "OUT.hpp declares the function, which is named after FILE. Without -o, header and "
            "source are printed as one. The word 'compile' may be left out."},
    Command{"run", run, "FILE NAME=VALUE... [-o DIR]", "Compile, build and run on your data.",
            "Each input needs a VALUE: a number, or a .npy, .mtx or .tns file. Run-time sizes are "
            "read from the "
            "files. The built code is cached, so only the first run calls the C++ compiler, which "
            "the variable CXX chooses."},
    Command{"explain", explain, "FILE [NAME=VALUE...]",
            "Show the plan: each step, its cost and why it won.",
            "With values, the plan is the one for their sizes and numbers of nonzeros. Times are "
            "the cost model's estimates; 'texc bench' measures."},
    Command{"check", check, "FILE [NAME=VALUE...]",
            "Compare the plan's errors with those of the formula as written.",
            "Inputs without a VALUE are random, with their declared properties: well conditioned, "
            "offset, badly scaled and ill conditioned. The properties declared for outputs are "
            "checked too. The exit status is 1 if an output has over 100 times the error of the "
            "formula as written."},
    Command{"bench", bench, "FILE [NAME=VALUE...]", "Time the generated function.",
            "Inputs without a VALUE are random and have their declared properties. The time is "
            "that of the fastest whole call, after a warm-up."},
    Command{"tune", tune, "FILE", "Time the best methods here and remember the winner.",
            "For each contraction of two tensors, the cost model's best few methods are built, "
            "checked and timed. Later commands use the fastest for the same contraction, sizes, "
            "type, threads and processor, unless they are given --ignore-tuning."},
    Command{"cp", cp, "TENSOR --rank R [-o DIR]", "Fit a CP model by alternating least squares.",
            "TENSOR is a .tns, .mtx or .npy file of any order, and is called X. DIR gets "
            "weights.npy, factor0.npy and so on. The fit is 1 - |X - model|/|X|."},
    Command{"tucker", tucker, "TENSOR --rank R1,R2,...",
            "Fit a Tucker model by orthogonal iteration.",
            "TENSOR is a .tns, .mtx or .npy file of any order, and is called X. With -o, DIR gets "
            "core.npy, factor0.npy and so on. The fit is 1 - |X - model|/|X|."},
    Command{"tensor stats", tensorStats, "FILE", "Describe a sparse matrix or tensor.",
            "FILE is Matrix Market or .tns, plain or gzipped, or .npy. The report has its slices, "
            "its storage in each format, and how well it suits HiCOO."},
    Command{"tensor convert", tensorConvert, "IN OUT", "Write a sparse file as another kind.",
            "OUT ends in .mtx, .tns, .mtx.gz, .tns.gz or .npy; '-' prints .tns. Entries are sorted "
            "and duplicates summed."},
    Command{"tensor reorder", tensorReorder, "IN OUT", "Renumber a tensor so that it clusters.",
            "Beside OUT.tns it writes OUT.mode0.perm, OUT.mode1.perm and so on, with one line for "
            "each old index that gives the new one, as OUT counts."},
};

void printUsage(llvm::StringRef prefix) {
  fmt::print("Usage:\n");
  for (const Command &command : commands) {
    const std::string name = &command == &commands.front() ? "" : std::string(command.name) + " ";
    if (llvm::StringRef(name).starts_with(prefix))
      fmt::print("  texc {:<35}{}\n", name + command.arguments, command.summary);
  }
}

void printOverview() {
  fmt::print("texc compiles linear algebra and tensor expressions to C++.\n\n");
  printUsage("");
  fmt::print("  texc {:<35}Show the version.\n\n'texc COMMAND --help' lists a command's options. "
             "Those of 'texc FILE' follow.\n\n",
             "--version");
}

void invoke(const Command &command, llvm::ArrayRef<const char *> arguments) {
  const std::string typed = fmt::format("texc {}", command.name);
  CommandLine line(typed,
                   fmt::format("Usage: {} {} [OPTION...]\n\n{}", typed, command.arguments,
                               wrap("", fmt::format("{} {}", command.summary, command.details))),
                   arguments);
  command.function(line);
}

void dispatchTensor(llvm::ArrayRef<const char *> arguments) {
  const llvm::StringRef word = arguments.empty() ? "" : arguments.front();
  if (word == "--help" || word == "-h")
    return printUsage("tensor ");
  for (const Command &command : commands)
    if (command.name == "tensor " + word.str())
      return invoke(command, arguments.drop_front());
  throw Error("expected stats, convert or reorder after 'texc tensor'" +
              suggest(word, {"stats", "convert", "reorder"}));
}

void dispatch(llvm::ArrayRef<const char *> arguments) {
  if (arguments.empty())
    throw Error("no input file (see 'texc --help')");
  const llvm::StringRef first = arguments.front();
  if (first == "--version")
    return fmt::print("texc {}\n", TEXC_VERSION);
  if (first == "help" && arguments.size() > 1)
    return dispatch({arguments[1], "--help"});
  if (first == "help" || first == "--help" || first == "-h") {
    printOverview();
    return invoke(commands.front(), {"--help"});
  }

  if (first == "tensor")
    return dispatchTensor(arguments.drop_front());

  std::vector<std::string> names{"tensor"};
  for (const Command &command : commands) {
    if (first == command.name)
      return invoke(command, arguments.drop_front());
    names.emplace_back(command.name);
  }
  if (!first.starts_with("-") && first.find_first_of("./") == llvm::StringRef::npos &&
      !llvm::sys::fs::exists(first))
    throw Error(
        fmt::format("'{}' is neither a command nor a file{}", first.str(), suggest(first, names)));
  invoke(commands.front(), arguments);
}

} // namespace

int main(int argc, const char *const *argv) {
  cleanUpOnSignals();
  try {
    dispatch({argv + 1, argv + argc});
    if (std::fflush(stdout) != 0)
      throw Error(fmt::format("cannot write to standard output: {}", std::strerror(errno)));
    return 0;
  } catch (const HelpShown &) {
    return 0;
  } catch (const Reported &) {
    return 1;
  } catch (const SourceError &error) {
    llvm::for_each(error.getDiagnostics(), show);
  } catch (const std::bad_alloc &) {
    show({Severity::Error, "out of memory"});
  } catch (const std::exception &error) {
    show({Severity::Error, error.what()});
  }
  return 1;
}

} // namespace texc::driver
