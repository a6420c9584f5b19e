// Prints a planned function as C++.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace mlir {
class Operation;
} // namespace mlir

namespace texc::cpp {

enum class Role { Input, Output, Updated };

struct Dimension {
  /// The extent or, if it is known only at run time, the extent that was planned for.
  std::int64_t extent = 0;
  /// The user's name for a run-time size; empty for a fixed extent.
  std::string size = {};
};

/// One parameter of the generated function.
struct Parameter {
  /// The user's name, which the C++ may spell differently.
  std::string name;
  Role role = Role::Input;
  /// `float` or `double`.
  std::string element;
  /// In the user's order, whatever the layout; none for a scalar.
  std::vector<Dimension> shape;
  bool rowMajor = false;
  std::string description;
  /// A `texc::Sparse`, with 64-bit indices if `wide`.
  bool sparse = false;
  bool wide = false;
  /// It lies in a GPU's memory. A scalar input never does.
  bool onDevice = false;

  /// As in the declaration: `texc::View<const double, 2>`, `double`, `double &` or
  /// `const texc::Sparse<double, 2> &`; on a device the last two are `double *` and
  /// `const texc::cuda::Sparse<double, 2> &`.
  std::string getType() const;
};

struct Program {
  std::string header;
  std::string source;
  /// The name of the C++ function, in the global namespace.
  std::string function;
  /// The inputs, updated operands among them, and then the outputs.
  std::vector<Parameter> parameters;
  /// Whether a loop has an `until`. The function then returns a `texc::Convergence`.
  bool returnsConvergence = false;
  /// It returns a `texc::Status` in any case, and throws nothing.
  bool returnsStatus = false;
  /// Whether it is CUDA. The function then takes a stream after the parameters.
  bool isCuda = false;
};

/// On a function for a CPU, has its code call `texc::checkpoint` between its steps, and name to
/// `texc::keep` each variable that holds memory between calls.
inline constexpr llvm::StringLiteral hostedAttr = "texc.hosted";

/// Prints a `func.func` that `pipelines::buildPipeline` and `buildLoopPipeline` have finished with.
/// The source includes the header as `headerName`, unless that is empty. Reports a diagnostic and
/// returns nothing if an op cannot be printed.
std::optional<Program> emit(mlir::Operation *function, llvm::StringRef headerName);

/// Registers `texc-print-cpp`, with which `texc-opt` finishes what `texc` would.
void registerPrintPass();

} // namespace texc::cpp
