// The options of every command that compiles a file.
#pragma once

#include "compiler/Api/Api.h"
#include "compiler/Driver/Files/Destinations.h"
#include "compiler/Driver/Inputs/Bindings.h"
#include "compiler/Driver/Options/CommandLine.h"

namespace texc::driver {

struct CompileOptions : Options {
  std::string file;
  /// The `NAME=VALUE` arguments.
  std::vector<std::string> bindings;
  BuildOptions build;
  /// The tuning store, even if plans are to ignore it.
  std::filesystem::path storeFile;
  bool ignoreTuning = false;
  /// How many methods `texc tune` times for each contraction.
  int mostCandidates = 6;
  /// Whether the generated code is checked before it is used.
  bool testsCode = false;
  /// The last option that only the synthesizable kernel has a use for.
  std::string lastHlsOption;
};

enum class Bindings { Refused, Allowed };

/// Declares the shared options after those that the command has declared, and parses `line`.
CompileOptions parseCompileOptions(CommandLine &line, Bindings bindings);

/// Declares `--unchecked`, `--tns` and, if `options` has a seed, `--seed`.
void addBindOptions(CommandLine &line, BindOptions &options);

/// A record of the files that `options` name and that the program includes, as inputs. The file of
/// an operand is owned by its name.
Destinations protectInputs(const Program &program, const CompileOptions &options);

/// Declares the flags of TCCG, each as the option that does its job or as an error that names it.
void addTccgFlags(CommandLine &line, CompileOptions &options);

/// Both plans and runs with this many threads. Without it, plans are for a fixed number, so that
/// they are the same on every machine, and runs use every core.
void useThreads(llvm::StringRef count, CompileOptions &options);

/// Reads "512M" or "1.5GiB". A number without a unit counts `defaultUnit` bytes.
int64_t parseBytes(llvm::StringRef text, double defaultUnit = 1);

/// Throws, and names `what`, if the target is a GPU.
void requireCpu(const CompileOptions &options, llvm::StringRef what);

} // namespace texc::driver
