// The names of the functions, for those who read or print calls and build no IR.
#pragma once

#include "compiler/Frontend/Ast.h"
#include "dialects/Algebra/Scalars/Functions.h"

namespace texc::frontend {

/// The row of the algebra dialect's table that is called by this name, or null.
const algebra::Function *findElementwise(llvm::StringRef name);

/// Whether, on paper, the elementwise function of this name has another meaning for a square
/// matrix.
bool isMatrixFunction(llvm::StringRef name);

/// All that can be called.
std::vector<llvm::StringRef> getFunctionNames();

/// Whether it is `ones`, `zeros` or `eye`, all of whose arguments are sizes.
bool isConstantArray(llvm::StringRef function);

/// Whether the last argument of the function of this name is a size.
bool endsInSize(llvm::StringRef function);

/// The arguments of a call that are sizes.
llvm::ArrayRef<ast::Expression> getSizeArguments(const ast::Expression &call);

/// Whether it is `sum`, `max` or another that reduces all the elements of one argument.
bool isReduction(const ast::Expression &call);

} // namespace texc::frontend
