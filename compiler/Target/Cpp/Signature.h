// The generated function as its caller sees it: parameters, header and entry checks.
#pragma once

#include "compiler/Target/Cpp/Emit.h"
#include "compiler/Target/Cpp/Printer.h"
#include "dialects/Algebra/Scalars/SizeFormula.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

#include <map>

namespace texc::cpp {

class Signature {
public:
  /// Names the function's arguments in `printer` and binds them.
  Signature(mlir::FunctionOpInterface function, Printer &printer);

  const std::string &getName() const { return name; }
  std::vector<Parameter> getParameters() const;

  /// The documented declaration.
  void printDeclaration(Writer &out) const;
  /// Opens the definition, reads the run-time sizes and checks the operands. Fails if a size is
  /// needed that no operand has.
  llvm::LogicalResult openDefinition();
  void closeDefinition();
  bool returnsConvergence() const { return !printer.convergence.empty(); }

private:
  struct Operand {
    Parameter parameter;
    mlir::BlockArgument argument;
    std::string variable;
  };

  /// A run-time size, and the expression that reads it from the first operand that has it.
  struct Size {
    std::string name;
    std::string variable;
    std::string source = {};
  };

  Expression spell(const algebra::SizeFormula &formula) const;
  void addOperand(mlir::BlockArgument argument, std::string variable);
  std::string getPrototype(bool markUnused) const;
  void printChecks();

  mlir::FunctionOpInterface function;
  Printer &printer;
  std::string name;
  std::vector<Operand> operands;
  /// By the symbol that the extent analysis gives them.
  std::map<unsigned, Size> sizes;
};

} // namespace texc::cpp
