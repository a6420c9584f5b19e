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
  /// A function that needs only headers has its checks in the header, if there is one.
  void closeDefinition(bool hasHeader);
  bool returnsConvergence() const { return !printer.convergence.empty(); }

private:
  struct Operand {
    Parameter parameter;
    mlir::BlockArgument argument;
    std::string variable;
    /// Set if the unchecked function takes it as a pointer, of this name.
    std::string pointer = {};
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
  std::string getUncheckedPrototype(bool markUnused) const;
  void printDocumentation(Writer &out) const;
  void printSizes(Writer &out, llvm::StringRef attribute = "") const;
  void printChecks(Writer &out) const;
  void printCheckedEntry(Writer &out, llvm::StringRef specifiers) const;

  mlir::FunctionOpInterface function;
  Printer &printer;
  std::string name;
  std::vector<Operand> operands;
  /// By the symbol that the extent analysis gives them.
  std::map<unsigned, Size> sizes;
};

} // namespace texc::cpp
