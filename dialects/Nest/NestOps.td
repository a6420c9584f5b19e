#ifndef TEXC_NEST_OPS_TD
#define TEXC_NEST_OPS_TD

include "dialects/Nest/NestOpBase.td"
include "dialects/Nest/SparseOps.td"

def Nest_StepOp : Nest_RegionOp<"step", "{}", [Kernel_KernelOpInterface, DestinationStyleOpInterface]> {
  let summary = "One step of a plan, written out as loops";
  let description = [{
    Runs its body once. `outputs` are the arrays that the body writes, and the results are its
    scalar or sparse ones.

    ```mlir
    nest.step %y {
      scf.for %i = %c0 to %c3 step %c1 {
        %0 = memref.load %x[%i] : memref<3xf64>
        nest.add %0, %y, %i : (f64, memref<3xf64>, index) -> ()
      }
      nest.yield
    } : (memref<3xf64>) -> ()
    ```
  }];
  let arguments = (ins Variadic<AnyMemRef>:$outputs, OptionalAttr<Kernel_StepAttr>:$step);
  let results = (outs Variadic<AnyType>:$results);
  let extraClassDeclaration = regionDeclarations # [{
    ::mlir::MutableOperandRange getDpsInitsMutable() { return getOutputsMutable(); }
  }];
}

def Nest_YieldOp : Nest_Op<"yield", [Pure, Terminator]> {
  let summary = "Ends a body, with its values";
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}

// Loops.

def Nest_TilesOp : Nest_RegionOp<"tiles", "{index, index, index, index}"> {
  let summary = "Covers a matrix with tiles that fit in the cache, in any order and on any threads";
  let description = [{
    The body takes `top`, `bottom`, `left` and `right`: the rows [top, bottom) of the columns
    [left, right).
  }];
  let arguments = (ins Index:$rows, Index:$columns);
}

def Nest_StripsOp : Nest_RegionOp<"strips", "{index, index}"> {
  let summary = "Strip-mines [0, count), so that an `element` for each index of a strip fits in registers";
  let description = [{
    The body takes the first index of a strip and its width, which may be the size of a `nest.local`.
  }];
  let arguments = (ins Index:$count, TypeAttr:$element);
}

def Nest_RunOp : Nest_RegionOp<"run", "{index}"> {
  let summary = "Runs its body once, on the smaller of `left` and `length`";
  let description = [{
    That is usually `length`, and the body is compiled apart for it, so that arrays of so many
    elements can be held in registers.
  }];
  let arguments = (ins Index:$left, ConfinedAttr<I64Attr, [IntPositive]>:$length);
  let prefix = "$length";
}

def Nest_WorkOp : Nest_Op<"work"> {
  let summary = "Says how much work the next op does, which threads take only if that repays them";
  let description = [{
    The unit is an element of a simple map. The next op is an `scf.parallel`, a parallel
    `algebra.repeat`, or a sum or a maximum by threads.
  }];
  let arguments = (ins Index:$amount);
}

def Nest_ByRowsOp : Nest_Op<"by_rows"> {
  let summary = "Asks that the loop around it be vectorised within each turn, and not across turns";
  let description = [{
    A compiler that has unrolled a short loop along a row would otherwise gather from several rows.
  }];
}

def Nest_FetchOp : Nest_Op<"fetch"> {
  let summary = "Starts to load `count` elements, from `ahead` after the given one on in memory";
  let description = [{ They may lie beyond the array. No result changes. }];
  let arguments = (ins Index:$ahead, Index:$count, AnyMemRef:$array, Variadic<Index>:$subscripts);
}

def Nest_SumOp : Nest_RegionOp<"sum", "{index}"> {
  let summary = "The sum of what the body yields for each index in [0, count), added in any order";
  let description = [{
    A long sum in `f32` must be carried in `f64`. `lanes` suits any terms, `row` those that read
    short contiguous rows, and `threads` a sum that repays them.
  }];
  let arguments = (ins Nest_Summation:$summation, Index:$count);
  let results = (outs Kernel_Scalar:$result);
  let prefix = "$summation";
}

def Nest_MaximumOp : Nest_RegionOp<"maximum", "{index}"> {
  let summary = "The largest of what the body yields for each index in [0, count), or NaN if any is";
  let description = [{ That of no terms is minus infinity. Threads share it if it is `parallel`. }];
  let arguments = (ins Index:$count, UnitAttr:$parallel);
  let results = (outs Kernel_Scalar:$result);
  let prefix = "(`parallel` $parallel^)?";
}

def Nest_ProductOp : Nest_RegionOp<"product", "{index}"> {
  let summary = "The product of what the body yields for each index in [0, count), on a GPU";
  let description = [{
    It is taken in any order, with the exponents apart, and so leaves the range only if its value
    does. `parallel` is as for a maximum.
  }];
  let arguments = (ins Index:$count, UnitAttr:$parallel);
  let results = (outs Kernel_Scalar:$result);
  let prefix = "(`parallel` $parallel^)?";
}

// Accumulators.

def Nest_LocalOp : Nest_Op<"local"> {
  let summary = "A small array or a scalar on the stack, until the end of the block";
  let description = [{ Its shape is static, or it is a vector of the `width` of a `nest.strips`. }];
  let arguments = (ins Optional<Index>:$width, UnitAttr:$zeroed);
  let results = (outs Res<AnyMemRef, "", [MemAlloc]>:$result);
  let prefix = "(`zeroed` $zeroed^)?";
  let hasVerifier = 1;
}

def Nest_ScratchOp : Nest_Op<"scratch"> {
  let summary = "A vector on the heap, until the end of the block";
  let description = [{ A `panel` starts a cache line, and its elements are not set. }];
  let arguments = (ins Index:$size, UnitAttr:$panel);
  let results = (outs Res<Nest_Vector, "", [MemAlloc]>:$result);
  let prefix = "(`panel` $panel^)?";
}

def Nest_ClearOp : Nest_Op<"clear"> {
  let summary = "Sets a whole array, seen as a vector, to zero";
  let arguments = (ins Arg<Nest_Vector, "", [MemWrite]>:$array);
}

def Nest_AddOp : Nest_Op<"add"> {
  let summary = "Adds a value to an element, whose type may be wider";
  let arguments = (ins Kernel_Scalar:$value, Arg<AnyMemRef, "", [MemRead, MemWrite]>:$array,
                       Variadic<Index>:$subscripts);
  let hasVerifier = 1;
}

def Nest_UpdateRowOp : Nest_Op<"update_row"> {
  let summary = "target = scale * the product of the rows, element by element, in vector instructions";
  let description = [{
    All are contiguous and of one static length. With `accumulate`, the product is added.
  }];
  let arguments = (ins Arg<Nest_Vector, "", [MemRead, MemWrite]>:$target, Kernel_Scalar:$scale,
                       Arg<Variadic<Nest_Vector>, "", [MemRead]>:$rows, UnitAttr:$accumulate);
  let prefix = "(`accumulate` $accumulate^)?";
}

def Nest_ApplyOp : Nest_Op<"apply"> {
  let summary = "Replaces the first `count` elements with a function of each, in vector instructions";
  let description = [{
    The function is one of `algebra.elementwise` that the runtime has so. If it takes two arguments,
    `others` has the second ones.
  }];
  let arguments = (ins StrAttr:$function, Arg<Nest_Vector, "", [MemRead, MemWrite]>:$values,
                       Index:$count, Arg<Optional<Nest_Vector>, "", [MemRead]>:$others);
  let prefix = "$function";
  let hasVerifier = 1;
}

def Nest_CarryOp : Nest_Op<"carry"> {
  let summary = "Keeps running sums in `f32` accurate however long they get";
  let arguments = (ins AnyMemRef:$sums);
  let results = (outs Res<Nest_Carry, "", [MemAlloc]>:$result);
}

def Nest_FlushOp : Nest_Op<"flush"> {
  let summary = "Follows each round of terms, and now and then moves the sums to their totals";
  let description = [{ The `last` one gives the sums their totals back. }];
  let arguments = (ins Arg<Nest_Carry, "", [MemRead, MemWrite]>:$carry,
                       Arg<AnyMemRef, "", [MemRead, MemWrite]>:$sums, UnitAttr:$last);
  let prefix = "(`last` $last^)?";
}

def Nest_ScaledOp : Nest_Op<"scaled", [Pure, AllTypesMatch<["beta", "value", "result"]>]> {
  let summary = "beta * value, but 0 for a beta of 0 even if the value is NaN, as in the BLAS";
  let arguments = (ins Kernel_Scalar:$beta, Kernel_Scalar:$value);
  let results = (outs Kernel_Scalar:$result);
}

def Nest_RescaleOp : Nest_Op<"rescale"> {
  let summary = "`nest.scaled` for each element of a vector or a matrix, in place";
  let arguments = (ins Kernel_Scalar:$beta,
                       Arg<MemRefRankOf<[AnyType], [1, 2]>, "", [MemRead, MemWrite]>:$array);
}

#endif // TEXC_NEST_OPS_TD
