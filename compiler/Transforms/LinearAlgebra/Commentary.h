// The words that go with a plan's steps: names, formulas, derivations and runners-up.
#pragma once

#include "compiler/Planning/LinearAlgebra/Plan.h"
#include "compiler/Planning/LinearAlgebra/Printer.h"
#include "compiler/Transforms/LinearAlgebra/Program.h"
#include "dialects/Kernel/KernelDialect.h"

#include "llvm/ADT/StringSet.h"

namespace texc::la {

class Commentary {
public:
  Commentary(Program &program, const Plan &plan);

  /// The name of the result that `expr` is; empty if there is none.
  std::string resultName(Expr expr) const { return resultNames.lookup(expr); }
  /// A name for a temporary of `expr`'s shape that nothing else has.
  std::string newName(Expr expr);
  /// Names the parts of a factorization, and returns the name of each.
  llvm::SmallVector<std::string> nameFactors(Expr factorization);
  /// Records that the array `name` holds `expr` or its transpose. Later formulas use the name if
  /// it is a result's or if it saves a long text.
  void define(Expr expr, const std::string &name, bool transposed, bool shared);

  /// Has later formulas use `name`, however short `expr` is.
  void setName(Expr expr, const std::string &name) { printer.setName(expr, name); }

  /// Whether formulas show the transpose of what the array `name` holds: it is row-major.
  bool isReversed(llvm::StringRef name) const { return reversed.contains(name); }
  const Printer &formulas() const { return printer; }
  /// `expr` in the user's own names, for an error message.
  std::string subject(Expr expr) const { return userPrinter.print(expr); }

  /// What the next step is to say about the choice of `entry`'s way.
  void note(const Plan::Entry &entry);
  /// Forgets the notes that no kernel took, since their steps were einsums.
  void dropNotes() { notes = {}; }
  /// Completes a step with the notes taken since the last one.
  kernel::Step annotate(kernel::Step step);

private:
  void nameOperands(Program &program);
  void nameResult(Expr expr, const std::string &name);
  std::string describeWay(Expr expr, const Way &way) const;

  Pool &pool;
  const Plan &plan;
  Printer printer;
  Printer userPrinter;
  llvm::DenseMap<Expr, std::string> resultNames;
  llvm::DenseMap<Expr, llvm::SmallVector<std::string>> factorNames;
  llvm::StringSet<> taken;
  llvm::StringSet<> userNames;
  llvm::StringSet<> reversed;
  kernel::Step notes;
};

} // namespace texc::la
