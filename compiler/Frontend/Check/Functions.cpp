#include "compiler/Frontend/Check/Functions.h"

#include "compiler/Frontend/Check/TensorFunctions.h"

namespace texc::frontend {

const algebra::Function *findElementwise(llvm::StringRef name) {
  const algebra::Function *function = algebra::findFunction(name);
  return function && function->infix.empty() ? function : nullptr;
}

std::vector<llvm::StringRef> getFunctionNames() {
  std::vector<llvm::StringRef> names = MatrixAlgebra::getFunctionNames();
  for (const algebra::Function &function : algebra::getFunctions())
    if (function.infix.empty())
      names.push_back(function.name);
  for (const TensorFunction &function : getTensorFunctions())
    names.push_back(function.name);
  return names;
}

bool endsInSize(llvm::StringRef function) {
  return llvm::any_of(getTensorFunctions(), [&](const TensorFunction &known) {
    return known.name == function && known.endsInSize;
  });
}

} // namespace texc::frontend
