#ifndef TEXC_ALGEBRA_CONTROL_OPS_TD
#define TEXC_ALGEBRA_CONTROL_OPS_TD

include "dialects/Algebra/AlgebraBase.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Algebra_RepeatOp : Op<Algebra_Dialect, "repeat", [RecursiveMemoryEffects, SingleBlock,
    AttrSizedOperandSegments,
    DeclareOpInterfaceMethods<LoopLikeOpInterface, ["getLoopInductionVars", "getLoopResults",
                                                    "getRegionIterArgs", "getYieldedValuesMutable"]>,
    DeclareOpInterfaceMethods<RegionBranchOpInterface, ["getEntrySuccessorOperands"]>]> {
  let summary = "Runs its body `count` times, or until a condition holds";
  let description = [{
    The body takes the number of the pass, from 0, and the value of each variable, and yields their
    new values. The results are the last values, which are the initial ones if `count` is not
    positive, or if `skip` holds, which is the result of an `algebra.until` before the loop.
    `reversed` marks the variables that `texc-resolve-layouts` has reversed, and `parallel` a loop
    whose passes threads may share.

    ```mlir
    %y = algebra.repeat %n carrying ["x"] (%x0) : (f64) -> f64 {
    ^bb0(%pass: index, %x: f64):
      %next = algebra.elementwise sqrt %x : f64
      %stop = algebra.until "x < 2" %next, %two strict [array<i1: true>] : f64, f64
      algebra.yield %next : f64 until %stop
    }
    ```
  }];
  let arguments = (ins Index:$count, Variadic<Algebra_Value>:$inits, StrArrayAttr:$names,
                       OptionalAttr<DenseBoolArrayAttr>:$reversed, Optional<I1>:$skip,
                       UnitAttr:$parallel);
  let results = (outs Variadic<Algebra_Value>:$results);
  let regions = (region SizedRegion<1>:$region);
  let builders = [OpBuilder<(ins "::mlir::Value":$count, "::mlir::ValueRange":$inits,
                                 "::llvm::ArrayRef<::llvm::StringRef>":$names)>];
  let assemblyFormat = [{
    $count `carrying` $names ` ` `(` $inits `)` (`reversed` $reversed^)? (`unless` $skip^)?
    (`parallel` $parallel^)? attr-dict `:` functional-type($inits, $results) $region
  }];
  let hasRegionVerifier = 1;
  let extraClassDeclaration = [{
    /// One variable's value before the loop, at the start and the end of a pass, and afterwards.
    struct Variable {
      ::mlir::OpOperand *initial;
      ::mlir::BlockArgument current;
      ::mlir::OpOperand *next;
      ::mlir::OpResult final;
      ::mlir::StringAttr name;
      bool reversed;
    };
    ::llvm::SmallVector<Variable> getVariables();
    /// Gives the values that the loop defines for `variable` the type, and takes over its `name`
    /// and `reversed`.
    void redefine(const Variable &variable, ::mlir::Type type);
    /// These two erase the op and return the one that takes its place.
    [[nodiscard]] RepeatOp addVariable(::mlir::Value initial, ::mlir::Value next,
                                       ::llvm::StringRef name);
    /// Removes the variables whose current and final values are unused.
    RepeatOp removeUnusedVariables(::mlir::OpBuilder::Listener *listener = nullptr);

    ::mlir::BlockArgument getPass() { return getBody()->getArgument(0); }
    YieldOp getYield();
    /// Null if the loop always runs to its count.
    UntilOp getUntil();
    void setUntil(UntilOp until);
    /// Null unless a condition is tested before the first pass too.
    UntilOp getFirstTest();

    /// The count, or the estimate of a run-time one.
    double estimateCount();
    bool mayBeSkipped();
  }];
}

def Algebra_YieldOp : Op<Algebra_Dialect, "yield", [Pure, Terminator, HasParent<"RepeatOp">,
    AttrSizedOperandSegments, DeclareOpInterfaceMethods<RegionBranchTerminatorOpInterface>]> {
  let summary = "Ends a pass with the variables' new values, and ends the loop if `stop` holds";
  let description = [{ `stop` is the result of an `algebra.until` in the same pass. }];
  let arguments = (ins Variadic<Algebra_Value>:$values, Optional<I1>:$stop);
  let assemblyFormat = "($values^ `:` type($values))? (`until` $stop^)? attr-dict";
  let hasVerifier = 1;
}

def Algebra_CountOp : Op<Algebra_Dialect, "count", [Pure]> {
  let summary = "A scalar as an `index`; fails unless it is a whole number below 2^53 in magnitude";
  let arguments = (ins StrAttr:$label, Algebra_Scalar:$value);
  let results = (outs Index:$result);
  let assemblyFormat = "$label $value attr-dict `:` type($value)";
}

def Algebra_RequireOp : Op<Algebra_Dialect, "require", [MemoryEffects<[MemWrite]>]> {
  let summary = "Fails with its message unless one size is at most another";
  let arguments = (ins Index:$smaller, Index:$larger, StrAttr:$message);
  let assemblyFormat = "$smaller `at_most` $larger $message attr-dict";
}

def Algebra_ShowOp : Op<Algebra_Dialect, "show", [MemoryEffects<[MemWrite]>]> {
  let summary = "Reports a scalar while the function runs";
  let arguments = (ins StrAttr:$label, Algebra_Scalar:$value);
  let assemblyFormat = "$label $value attr-dict `:` type($value)";
}

def Algebra_UntilOp : Op<Algebra_Dialect, "until", [MemoryEffects<[MemWrite]>, SameTypeOperands]> {
  let summary = "Whether the condition of a loop holds; fails if that depends on a NaN";
  let description = [{
    It holds if all the comparisons of any clause do. `strict` has an array for each clause, which
    says of each comparison whether it is `<` or `<=`, and `sides` has the two sides of each in turn.
    A comparison is undefined if the difference of its sides is NaN, as that of two infinities is.
  }];
  let arguments = (ins StrAttr:$label, Variadic<Algebra_Scalar>:$sides,
                       TypedArrayAttrBase<DenseBoolArrayAttr, "a flag for each comparison">:$strict);
  let results = (outs I1:$result);
  let assemblyFormat = "$label $sides `strict` $strict attr-dict `:` type($sides)";
  let hasVerifier = 1;
  let extraClassDeclaration = [{
    struct Comparison {
      ::mlir::Value left;
      ::mlir::Value right;
      bool isStrict;
    };
    ::llvm::SmallVector<::llvm::SmallVector<Comparison, 1>, 1> getClauses();
  }];
}

#endif // TEXC_ALGEBRA_CONTROL_OPS_TD
