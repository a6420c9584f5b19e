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
  /// The last argument, if that is a size. It is then not among `arguments`.
  Extent size{};
};

struct TensorFunction {
  llvm::StringRef name;
  llvm::StringRef example;
  Value (*apply)(MatrixAlgebra &algebra, const Call &call);
  size_t arguments;
  bool endsInSize = false;
  bool takesMore = false;
};

llvm::ArrayRef<TensorFunction> getTensorFunctions();

} // namespace texc::frontend
