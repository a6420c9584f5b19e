// The options of every command that compiles a file.
#pragma once

#include "compiler/Driver/CommandLine.h"
#include "compiler/Frontend/Options.h"
#include "compiler/Pipelines/Options.h"
#include "compiler/Target/Hls/Emit.h"

#include <filesystem>
#include <optional>

namespace texc::driver {

struct CompileOptions {
  std::string file;
  /// The program, if it is not to be read from `file`.
  std::optional<std::string> text;
  /// The `NAME=VALUE` arguments.
  std::vector<std::string> bindings;
  frontend::Options frontend;
  pipelines::Options pipeline;
  std::filesystem::path tuningStore;
  bool ignoreTuning = false;
  /// How many methods `texc tune` times for each contraction.
  int mostCandidates = 6;
  /// Whether the generated code is checked before it is used.
  bool testsCode = false;
  hls::Board board;
  /// The last option that only the synthesizable kernel has a use for.
  std::string lastHlsOption;
};

enum class Bindings { Refused, Allowed };

/// Declares the shared options after those that the command has declared, and parses `line`.
CompileOptions parseCompileOptions(CommandLine &line, Bindings bindings);

/// Declares the flags of TCCG, each as the option that does its job or as an error that names it.
void addTccgFlags(CommandLine &line, CompileOptions &options);

/// Both plans and runs with this many threads. Without it, plans are for a fixed number, so that
/// they are the same on every machine, and runs use every core.
void useThreads(llvm::StringRef count, CompileOptions &options);

/// Reads "512M" or "1.5GiB". A number without a unit counts `defaultUnit` bytes.
int64_t parseBytes(llvm::StringRef text, double defaultUnit = 1);

} // namespace texc::driver
