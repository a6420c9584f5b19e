// The functions of tensor decompositions, and the others that take several arguments.
#pragma once

#include "compiler/Frontend/Check/MatrixAlgebra.h"

namespace texc::frontend {

struct Call {
  llvm::StringRef name;
  SMRange range;
  /// The place of the last argument.
  SMRange last;
  std::vector<Value> arguments{};
  /// The arguments that are sizes. They are not among `arguments`.
  std::vector<Extent> sizes{};
};

struct TensorFunction {
  llvm::StringRef name;
  llvm::StringRef example;
  Value (*apply)(MatrixAlgebra &algebra, const Call &call);
  size_t arguments;
  bool endsInSize = false;
  bool takesMore = false;
  /// One more argument may follow.
  bool hasOptional = false;
};

llvm::ArrayRef<TensorFunction> getTensorFunctions();
/// Those that MATLAB has under the same names.
llvm::ArrayRef<TensorFunction> getMatrixFunctions();

} // namespace texc::frontend
