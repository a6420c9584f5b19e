#include "compiler/Frontend/Check/Functions.h"

#include "compiler/Frontend/Check/TensorFunctions.h"

namespace texc::frontend {

static constexpr llvm::StringRef constantArrays[] = {"ones", "zeros", "eye"};

const algebra::Function *findElementwise(llvm::StringRef name) {
  const algebra::Function *function = algebra::findFunction(name);
  return function && function->infix.empty() ? function : nullptr;
}

bool isMatrixFunction(llvm::StringRef name) {
  const algebra::Function *function = findElementwise(name);
  return function && function->arity == 1 && !llvm::is_contained({"sqrt", "abs", "sigmoid"}, name);
}

std::vector<llvm::StringRef> getFunctionNames() {
  std::vector<llvm::StringRef> names = MatrixAlgebra::getFunctionNames();
  for (const algebra::Function &function : algebra::getFunctions())
    if (function.infix.empty())
      names.push_back(function.name);
  for (const TensorFunction &function : getTensorFunctions())
    names.push_back(function.name);
  for (const TensorFunction &function : getMatrixFunctions())
    names.push_back(function.name);
  llvm::append_range(names, constantArrays);
  names.insert(names.end(), {"sum", "mean", "prod", "logsumexp", "qr", "eigh", "svd"});
  return names;
}

bool isConstantArray(llvm::StringRef function) {
  return llvm::is_contained(constantArrays, function);
}

bool endsInSize(llvm::StringRef function) {
  return llvm::any_of(getTensorFunctions(), [&](const TensorFunction &known) {
    return known.name == function && known.endsInSize;
  });
}

llvm::ArrayRef<ast::Expression> getSizeArguments(const ast::Expression &call) {
  const llvm::ArrayRef<ast::Expression> all = call.operands;
  if (all.empty() || isConstantArray(call.name))
    return all;
  if (llvm::is_contained({"reshape", "svd"}, call.name))
    return all.drop_front();
  return all.take_back(endsInSize(call.name) ? 1 : 0);
}

bool isReduction(const ast::Expression &call) {
  return call.kind == ast::Expression::Kind::Call && call.operands.size() == 1 &&
         llvm::is_contained(ast::reductionNames, call.name);
}

} // namespace texc::frontend
