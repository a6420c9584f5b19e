#ifndef TEXC_NEST_SPARSE_OPS_TD
#define TEXC_NEST_SPARSE_OPS_TD

include "dialects/Nest/NestOpBase.td"

// The levels of a format. Level 0 is the outermost. A position in a level has an index and, in a
// tree, a range of positions in the next level; one in the last level has a block of values.

def Nest_ExtentOp : Nest_Op<"extent", [Pure]> {
  let summary = "The extent of a sparse tensor in one mode";
  let arguments = (ins Kernel_SparseType:$tensor, I64Attr:$mode);
  let results = (outs Index:$result);
}

def Nest_LevelsOp : Nest_Op<"levels"> {
  let summary = "A sparse tensor in the layout of the result's type";
  let description = [{
    The tensor is converted the first time, and keeps the layout. So one whose result is unused
    pays for the conversion in advance.
  }];
  let arguments = (ins Kernel_SparseType:$tensor, OptionalAttr<Kernel_SparseOrdering>:$ordering);
  let results = (outs Nest_Levels:$result);
  let prefix = "(`ordered` $ordering^)?";
}

class Nest_LevelOp<string mnemonic, Type result> : Nest_Op<mnemonic, [Pure]> {
  let arguments = (ins Nest_Levels:$levels, I64Attr:$level);
  let results = (outs result:$result);
  let assemblyFormat = "$levels `level` $level attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::verify() { return verifyLevel(*this, getLevels(), getLevel()); }
  }];
}

def Nest_SizeOp : Nest_LevelOp<"size", Index> {
  let summary = "The number of positions in a level";
}

def Nest_OffsetsOp : Nest_LevelOp<"offsets", Nest_Vector> {
  let summary = "The positions of a level under position p of the one above are [offsets[p], offsets[p + 1])";
}

def Nest_IndicesOp : Nest_LevelOp<"indices", Nest_Vector> {
  let summary = "The index of each position in a level";
}

def Nest_ValuesOp : Nest_Op<"values", [Pure]> {
  let summary = "The blocks of values, one after another";
  let arguments = (ins Nest_Levels:$levels);
  let results = (outs Nest_Vector:$result);
}

def Nest_CursorOp : Nest_Op<"cursor"> {
  let summary = "Speeds up searches of indices[begin, end) for indices that never descend";
  let arguments = (ins Nest_Vector:$indices, Index:$begin, Index:$end);
  let results = (outs Res<Nest_Cursor, "", [MemAlloc]>:$result);
}

def Nest_FindOp : Nest_Op<"find"> {
  let summary = "The position of an index among the ascending indices[begin, end), or -1";
  let arguments = (ins Arg<Nest_Vector, "", [MemRead]>:$indices, Index:$begin, Index:$end,
                       Index:$sought, Optional<Nest_Cursor>:$cursor);
  let results = (outs Index:$result);
}

// Loops over positions.

def Nest_SegmentsOp : Nest_RegionOp<"segments", "{index, index, index}"> {
  let summary = "A loop over the segments [begin, end) of F-COO";
  let description = [{ The body takes a segment, and where its entries begin and end. }];
  let arguments = (ins Nest_Levels:$levels, Index:$begin, Index:$end);
}

def Nest_SumEntriesOp : Nest_RegionOp<"sum_entries",
    "getFlag() ? ::llvm::SmallVector{index, ::mlir::Type(getFlag().getType())} : ::llvm::SmallVector{index}"> {
  let summary = "`nest.sum` over the positions [begin, end), which are often few and whose terms gather";
  let description = [{ The loop is unswitched on `flag`, which the body takes after the position. }];
  let arguments = (ins Index:$begin, Index:$end, Optional<I1>:$flag);
  let results = (outs Kernel_Scalar:$result);
}

// Threads. `work` is about the number of multiply-adds for each entry, and decides how many are
// worth waking.

def Nest_PartsOp : Nest_RegionOp<"parts", "{index, index, getArray().getType()}"> {
  let summary = "Cuts level 0 into parts with equal shares of the entries, which write to a dense array";
  let description = [{
    The body takes the positions [begin, end) of a part and the array. If parts have `shared`
    elements, it may only add to them, and each part gets a copy of its own. It also may only add
    with `inDouble`; if that is true, sums in `f32` are held in `f64`.
  }];
  let arguments = (ins Nest_Levels:$levels, Index:$work, Nest_Vector:$array,
                       Optional<I1>:$inDouble, UnitAttr:$shared);
  let prefix = "(`shared` $shared^)?";
}

def Nest_BatchesOp : Nest_RegionOp<"batches", "{getBatchType(getLevels()), getArray().getType()}"> {
  let summary = "`nest.parts` for HiCOO, whose blocks are decoded into batches of coordinates";
  let description = [{
    The body takes a batch, in COO, and the array to add to. Entries that differ in `mode`, if there
    is one, add to different elements.
  }];
  let arguments = (ins Nest_Levels:$levels, Index:$work, Nest_Vector:$array,
                       Optional<I1>:$inDouble, OptionalAttr<I64Attr>:$mode);
}

def Nest_SumPartsOp : Nest_RegionOp<"sum_parts", "{index, index}"> {
  let summary = "The sum of what the body yields for each part [begin, end) of level 0";
  let arguments = (ins Nest_Levels:$levels, Index:$work);
  let results = (outs Kernel_Scalar:$result);
}

def Nest_HasLongSumsOp : Nest_Op<"has_long_sums", [Pure]> {
  let summary = "False only if few entries have the same indices in `modes`";
  let arguments = (ins Kernel_SparseType:$tensor, DenseI64ArrayAttr:$modes);
  let results = (outs I1:$result);
}

def Nest_ClearOtherSlicesOp : Nest_Op<"clear_other_slices"> {
  let summary = "Sets to zero the slices along the last dimension that are not among `count` indices";
  let description = [{ It may set the others to zero too. }];
  let arguments = (ins Arg<AnyMemRef, "", [MemWrite]>:$array,
                       Arg<Nest_Vector, "", [MemRead]>:$indices, Index:$count);
}

// Sparse results.

def Nest_EmptyOp : Nest_Op<"empty", [HasParent<"StepOp">]> {
  let summary = "The sparse result of a step, for one of the ops below to fill";
  let arguments = (ins Variadic<Index>:$sizes);
  let results = (outs Kernel_SparseType:$result);
  let hasVerifier = 1;
}

def Nest_AssignPatternOp : Nest_Op<"assign_pattern"> {
  let summary = "Gives a result the entries of the outer levels of `source`, and returns its values";
  let arguments = (ins Kernel_SparseType:$target, Kernel_SparseType:$source,
                       Kernel_LayoutAttr:$layout, Kernel_LayoutAttr:$walked);
  let results = (outs Nest_Vector:$values);
}

def Nest_RowsOp : Nest_RegionOp<"rows", "{index, WriterType::get(getContext())}"> {
  let summary = "Fills a matrix in CSR or CSC by Gustavson's method, in parallel";
  let description = [{
    The body takes a row (or column), and a writer for `nest.insert`. `work` is for each entry of
    `source`.
  }];
  let arguments = (ins Kernel_SparseType:$target, Kernel_SparseType:$source, Index:$work,
                       Kernel_LayoutAttr:$layout);
}

def Nest_InsertOp : Nest_Op<"insert"> {
  let summary = "Adds a value to an entry of the current row";
  let arguments = (ins Nest_Writer:$writer, Index:$index, Kernel_Scalar:$value);
}

def Nest_CollectOp : Nest_RegionOp<"collect", "{index, index, WriterType::get(getContext())}"> {
  let summary = "Fills a result with entries that the parts of level 0 find in any order";
  let description = [{ The body takes a part [begin, end), and a writer for `nest.block`. }];
  let arguments = (ins Kernel_SparseType:$target, Nest_Levels:$levels, Index:$work,
                       Kernel_LayoutAttr:$layout);
}

def Nest_BlockOp : Nest_Op<"block"> {
  let summary = "The values to add to for one entry, which last until the writer is next used";
  let arguments = (ins Nest_Writer:$writer, Variadic<Index>:$indices);
  let results = (outs Nest_Vector:$values);
}

// Prefetches. None changes a result.

def Nest_AheadOp : Nest_Op<"ahead", [Pure]> {
  let summary = "The position, below `size`, to prefetch for while `position` is worked on";
  let arguments = (ins Index:$position, Index:$size);
  let results = (outs Index:$result);
}

def Nest_PrefetchOp : Nest_Op<"prefetch"> {
  let summary = "Starts to load `length` elements of a row";
  let arguments = (ins Nest_Vector:$row, Index:$length);
}

def Nest_IsScatteredOp : Nest_Op<"is_scattered", [Pure]> {
  let summary = "Whether the rows that the entries of CSR or CSC select are likely to miss the cache";
  let description = [{ `selected` is the number of rows and their length, or another such matrix. }];
  let arguments = (ins Nest_Levels:$levels, Variadic<AnyTypeOf<[Index, Nest_Levels]>>:$selected);
  let results = (outs I1:$result);
}

def Nest_PrefetchRowOp : Nest_Op<"prefetch_row"> {
  let summary = "Starts to load the row that an entry after `position` selects; rows are `stride` apart";
  let arguments = (ins Nest_Levels:$levels, Index:$position, Nest_Vector:$firstRow, Index:$stride,
                       Index:$length);
}

def Nest_PrefetchLineOp : Nest_Op<"prefetch_line"> {
  let summary = "The same for a row (or column) of another sparse matrix";
  let arguments = (ins Nest_Levels:$levels, Index:$position, Nest_Levels:$lines);
}

#endif // TEXC_NEST_SPARSE_OPS_TD
