// Writes a plan as kernel ops.
#pragma once

#include "compiler/Transforms/LinearAlgebra/Arrays.h"

namespace texc::la {

/// The plan says which kernel computes what. This decides where each result goes, and what is
/// folded into a kernel on the way: scalars, transposes, accumulation and elementwise work.
class Lowering {
public:
  Lowering(Program &program, const Plan &plan, const planning::Machine &machine, NameTable &names);

  void run();

private:
  using Entry = Plan::Entry;

  /// What a reader would like. It is ignored for a value that is there already.
  struct Hint {
    /// That the array hold the transpose.
    bool transposed = false;
    std::string name = {};
    /// The reader takes either orientation, so none is worth a transposing copy.
    bool lenient = false;

    Hint flipped(bool really = true) const { return {transposed != really, name, lenient}; }
  };

  /// What the only reader of a value has the kernel do besides: alpha*value + beta*into.
  struct Folding {
    Expr alpha;
    std::optional<Stored> into = {};
    Expr beta = nullptr;
  };

  /// A term of a sum, as the sum's array holds it.
  struct Addend {
    Expr coefficient;
    Expr body;
    bool transposed;
  };

  class ElementwisePass;

  // Lowering.cpp
  mlir::Value lowerResult(const Program::Result &result);
  void evaluate(Expr expr, const Hint &hint);
  /// The value of `expr` in `form`, or as it was computed.
  Stored get(Expr expr, std::optional<Form> form, const Hint &hint);
  /// The same, but the result of a contraction has no name yet.
  Stored getUnnamed(Expr expr, std::optional<Form> form, const Hint &hint);
  Stored get(Expr expr, std::optional<Form> form = {}) { return get(expr, form, Hint()); }
  /// The value of `expr`, ready to be overwritten, in an array oriented as hinted if that is free.
  Stored getToOverwrite(Expr expr, const Hint &hint);
  Stored compute(const Entry &entry, const Hint &hint);
  Stored computeDirectly(const Entry &entry, const Hint &hint);
  /// Whether `expr` is still to be computed and has only one reader. An invariant of a loop has
  /// one in every pass.
  bool isExclusive(Expr expr) const;
  Expr orient(Expr expr, bool transposed) const;
  bool isShownTransposed(const Stored &stored) const;

  // LowerGuards.cpp
  /// Starts on `entry`: notes how it was derived, and runs the tests that its alternative relies
  /// on.
  void enter(const Entry &entry);
  void test(Expr test);
  Stored makeProbe(const Entry &entry);

  // LowerScalars.cpp
  mlir::Value scalar(Expr expr);
  /// `expr` in an array of one element.
  mlir::Value storeScalar(Expr expr, mlir::Type type);
  mlir::Value computeScalar(Expr expr);
  mlir::Value multiplyScalars(Expr times);
  mlir::Value reduce(const Entry &entry);

  // LowerProducts.cpp
  static bool takesAlpha(const Alternative &alternative);
  static bool accumulates(const Alternative &alternative, Form result);
  Stored multiply(const Entry &entry, const Hint &hint, const Folding &folding);
  Stored multiplyByKernel(const Entry &entry, const Hint &hint, const Folding &folding);
  Stored multiplyPair(const Entry &entry, const Hint &hint, const Folding &folding);
  Stored multiplyTriangleByItself(const Entry &entry, const Hint &hint);
  Stored redoRows(const Entry &entry, const Hint &hint);
  kernel::Step productStep(const Entry &entry, const Stored &result, const Folding &folding,
                           const std::string &product, llvm::StringRef reason) const;

  // LowerNetworks.cpp
  /// The step of `entry` in index notation, if it is left to strategy selection.
  std::optional<Network> findContraction(const Entry &entry) const;
  Stored contract(const Entry &entry, Expr coefficient, const Hint &hint);
  Stored contract(Network step, Expr coefficient, const Hint &hint);
  void nameContraction(Expr expr, Stored &stored);
  void setName(Stored &stored, std::string name);
  bool isComputedInPlace(Expr term) const;
  bool isContracted(const Addend &addend) const;
  bool isContractedBracket(const Addend &addend);
  bool updatesByBeta(llvm::ArrayRef<Expr> terms) const;
  bool hasContraction(const Entry &entry);
  mlir::Value createView(Expr like, mlir::Value array, bool transposed);
  mlir::Value updateOnlyElement(Expr expr);
  mlir::Value writeTerm(Expr sum, const Addend &addend);
  Stored addContractions(Expr sum, llvm::ArrayRef<Addend> addends, const std::string &name);
  Stored reshape(const Entry &entry, const Hint &hint);

  // LowerSums.cpp
  Stored add(const Entry &entry, const Hint &hint);
  llvm::SmallVector<Addend> collectAddends(const Alternative &alternative, bool transposed);
  void collectAddend(const Addend &addend, bool isAlone, bool isGrouped,
                     llvm::SmallVectorImpl<Addend> &addends);
  Stored addBands(Expr sum, llvm::ArrayRef<Addend> addends);
  Stored addDense(Expr sum, llvm::ArrayRef<Addend> addends, const std::string &name);
  Stored accumulate(Expr sum, llvm::ArrayRef<Addend> addends, Form form, const std::string &name,
                    std::optional<Stored> result = {});
  bool accumulates(const Addend &addend, Form form) const;

  // LowerElementwise.cpp
  static bool isElementwise(const Entry &entry);
  Stored mapElements(const Entry &entry, const Hint &hint);
  Stored mapAddends(Expr sum, llvm::ArrayRef<Addend> addends, Form form, const std::string &name,
                    const std::optional<Stored> &start = {});
  Stored addToDiagonal(Expr sum, Stored stored, llvm::ArrayRef<Addend> addends,
                       const std::string &name);
  std::string printAddends(llvm::ArrayRef<Addend> addends, bool transposed) const;

  // LowerFactorizations.cpp
  Stored applyMatrixFunction(const Entry &entry, const Hint &hint);
  Stored factor(Expr part);
  llvm::SmallVector<Stored, 3> factorize(const Entry &entry);

  Program &program;
  Pool &pool;
  const Plan &plan;
  const planning::Machine &machine;
  Commentary commentary;
  Arrays arrays;
  /// For each entry that has been computed, first as it came and then in the forms made since.
  llvm::DenseMap<Expr, llvm::SmallVector<Stored, 1>> matrices;
  llvm::DenseMap<Expr, llvm::SmallVector<Stored, 3>> factors;
  llvm::DenseMap<Expr, mlir::Value> scalars;
  llvm::DenseSet<Expr> tested;
  /// What `hasContraction` has found.
  llvm::DenseMap<Expr, bool> contracting;
  /// The operands that are arguments of the function or of a loop, by name.
  llvm::StringMap<mlir::Value> arguments;
  /// The argument that the result being lowered replaces, if any.
  mlir::Value updatedArgument;
};

} // namespace texc::la
