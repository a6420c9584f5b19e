// What texc compiles for. docs/architecture.md says how to add a target.
#pragma once

#include "compiler/Pipelines/Options.h"
#include "compiler/Planning/Machine.h"
#include "compiler/Target/Cpp/Emit.h"

#include <map>

namespace mlir {
class OpPassManager;
} // namespace mlir

namespace texc {

/// The operands that a project is sized for, and on which its test bench runs: a matrix in CSR, and
/// every vector and scalar input by name.
struct ProjectData {
  std::int64_t columns = 0;
  std::vector<std::int64_t> offsets;
  std::vector<std::int64_t> indices;
  std::vector<double> values;
  std::map<std::string, std::vector<double>> dense;
};

/// The text of each file, by name.
using ProjectFiles = std::map<std::string, std::string>;

/// A target has one of the two printers. Each takes a `func.func` that its passes have finished
/// with, and returns nothing after it has reported an error.
struct Target {
  /// As `--target` takes it.
  const char *name;
  /// Its rates and caches, and the table of its kernels.
  planning::Machine machine = {};
  /// `passes` runs on a module that the front end has made, and whose function carries `machine`.
  void (*addPasses)(mlir::OpPassManager &passes, const pipelines::Options &options);
  /// Write out the loops of a copy of the plan, which is what `printFunction` takes.
  void (*addLoopPasses)(mlir::OpPassManager &passes) = nullptr;
  /// A function that C++ calls, as texc itself can.
  std::optional<cpp::Program> (*printFunction)(mlir::Operation *function,
                                               llvm::StringRef headerName) = nullptr;
  /// A folder for another tool.
  std::optional<ProjectFiles> (*printProject)(mlir::Operation *function, const ProjectData &data,
                                              const pipelines::Options &options) = nullptr;
  /// Whether its passes always schedule the synthesizable kernel, as `HlsOptions` direct.
  bool schedulesSpmv = false;
};

} // namespace texc
