// The words that go with a plan's steps: names, formulas, derivations and runners-up.
#pragma once

#include "compiler/Planning/Search/Plan.h"
#include "compiler/Planning/Search/Printer.h"
#include "compiler/Transforms/LinearAlgebra/NameTable.h"
#include "compiler/Transforms/LinearAlgebra/Program.h"
#include "dialects/Kernel/KernelDialect.h"

namespace texc::la {

class Commentary {
public:
  Commentary(Program &program, const Plan &plan, NameTable &names);

  /// The name of the result that `expr` is; empty if there is none.
  std::string resultName(Expr expr) const { return resultNames.lookup(expr); }
  /// The name for an array that holds `expr`, if the user has assigned that or its transpose to a
  /// name on the way to the results; otherwise empty.
  std::string assignedName(Expr expr) const;
  /// Whether `assignedName` yields it.
  bool isAssigned(llvm::StringRef name) const { return transposedNames.contains(name); }
  /// The name for an array that holds the transpose of what `name` was meant for.
  std::string transposeName(const std::string &name) const;
  /// A name for a temporary of `expr`'s shape that nothing else has.
  std::string newName(Expr expr);
  /// Names the parts of a factorization, and returns the name of each.
  llvm::SmallVector<std::string> nameFactors(Expr factorization);
  /// Records that the array `name` holds `expr` or its transpose. Later formulas use the name if
  /// it is a result's or if it saves a long text, and the user's name for `expr` if there is one.
  void define(Expr expr, const std::string &name, bool transposed, bool shared);

  /// Has later formulas use `name`, however short `expr` is.
  void setName(Expr expr, const std::string &name) { printer.setName(expr, name); }

  /// Whether formulas show the transpose of what the array `name` holds: it is row-major.
  bool isReversed(llvm::StringRef name) const { return names.isReversed(name); }
  const Printer &formulas() const { return printer; }
  /// `expr` in the user's own names, for an error message.
  std::string subject(Expr expr) const { return userPrinter.print(expr); }

  /// What the next step is to say about the choice of `entry`'s alternative.
  void note(const Plan::Entry &entry);
  /// Forgets the notes that no kernel took, since their steps were einsums.
  void dropNotes() { notes = {}; }
  /// Completes a step with the notes taken since the last one.
  kernel::Step annotate(kernel::Step step);

private:
  void nameOperands(Program &program);
  void nameAssignments(Program &program);
  void retire(const std::string &name);
  void nameResult(Expr expr, const std::string &name);
  std::string describeAlternative(Expr expr, const Alternative &alternative) const;

  Pool &pool;
  const Plan &plan;
  NameTable &names;
  Printer printer;
  Printer userPrinter;
  llvm::DenseMap<Expr, std::string> resultNames;
  llvm::DenseMap<Expr, llvm::StringRef> assignedNames;
  /// What `transposeName` yields, for the assigned names and for those of their transposes.
  llvm::StringMap<std::string> transposedNames;
  /// Those of the function or the loop, by name, until a result takes that name.
  llvm::StringMap<Expr> arguments;
  llvm::DenseMap<Expr, llvm::SmallVector<std::string>> factorNames;
  kernel::Step notes;
};

} // namespace texc::la
