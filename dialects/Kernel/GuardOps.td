#ifndef TEXC_KERNEL_GUARD_OPS_TD
#define TEXC_KERNEL_GUARD_OPS_TD

include "dialects/Kernel/DenseOps.td"

// Ops that hold several plans for one function, on buffers. The first is the usual one.
class Kernel_VersionsOp<string mnemonic>
    : Op<Kernel_Dialect, mnemonic, [RecursiveMemoryEffects, NoRegionArguments,
                                    SingleBlockImplicitTerminator<"EndOp">]>;

def Kernel_EndOp : Op<Kernel_Dialect, "end", [Pure, Terminator, ParentOneOf<["GuardOp", "BySizeOp"]>]> {
  let summary = "Ends one version of a plan";
  let assemblyFormat = "attr-dict";
}

def Kernel_GuardOp : Kernel_VersionsOp<"guard"> {
  let summary = "A cheap plan that tests itself, and a safe plan to fall back on";
  let description = [{
    Runs `attempt`. As soon as an `expect_*` kernel or a factorization in it fails, the rest is
    skipped and `fallback` runs. What the attempt has written stays written.

    ```mlir
    kernel.guard {
      kernel.cholesky outs(%G : memref<4x4xf64>)
      kernel.expect_conditioned ins(lower %G : memref<4x4xf64>)
      ...
    } fallback {
      ...
    }
    ```
  }];
  let regions = (region SizedRegion<1>:$attempt, SizedRegion<1>:$fallback);
  let assemblyFormat = "$attempt `fallback` $fallback attr-dict";
}

def Kernel_BySizeOp : Kernel_VersionsOp<"by_size"> {
  let summary = "Runs the plan that suits the run-time sizes";
  let description = [{
    `costs` has a polynomial in the `sizes` for each plan: a list of terms, each of which is a
    coefficient followed by the exponent of every size. The first plan runs unless another costs
    less than half as much. `purposes` says in words which sizes each was made for.
  }];
  let arguments = (ins Variadic<Index>:$sizes, ArrayAttr:$costs, StrArrayAttr:$purposes);
  let regions = (region VariadicRegion<SizedRegion<1>>:$plans);
  let assemblyFormat = "`(` $sizes `)` `costs` $costs `purposes` $purposes $plans attr-dict";
  let hasVerifier = 1;
}

// What the tests work on.
def Kernel_ProbeOp : Kernel_CallOp<"probe", "-> mn", "Fixed pseudo-random numbers of magnitude near 1">;
def Kernel_ScrambleOp : Kernel_CallOp<"scramble", "mn -> mn", "B = A, with fixed pseudo-random signs">;

// The tests. texc/guards.hpp has their limits.
def Kernel_ExpectCloseOp : Kernel_CallOp<"expect_close", "mn mn mn ->", "Fails unless A is as close to B as rounding errors of the size of C allow">;
def Kernel_ExpectConditionedOp : Kernel_CallOp<"expect_conditioned", "T:nn ->", "Fails unless L L', scaled to a unit diagonal, keeps half the digits">;
def Kernel_ExpectFactorOp : Kernel_CallOp<"expect_factor", "nn T:nn P:n ->", "Fails unless S = P' L L' P in every row and column, however small">;
def Kernel_ExpectFullRankOp : Kernel_CallOp<"expect_full_rank", ". nk nk nk nk ->", "Fails unless two steps of the power method, on a matrix and on its inverse, show a condition number below the limit">;

def Kernel_RefuseOp : Kernel_CallOp<"refuse", "->", "Fails, with the subject as its message">;

#endif // TEXC_KERNEL_GUARD_OPS_TD
