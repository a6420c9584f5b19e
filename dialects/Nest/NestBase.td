#ifndef TEXC_NEST_BASE_TD
#define TEXC_NEST_BASE_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Nest_Dialect : Dialect {
  let name = "nest";
  let cppNamespace = "::texc::nest";
  let summary = "What loop nests need beyond `scf`, `arith` and `memref`";
  let description = [{
    A nest is made of `scf.for`, `scf.parallel`, `scf.if`, loads, stores, views and scalar
    arithmetic. These ops add sums that may be reordered, the levels of sparse formats, the ways in
    which threads share a walk over them, and prefetches.

    An op says what may be done, and leaves the machine's constants, such as the side of a tile or
    the number of lanes, to the target. Running every region in order on one thread, and dropping
    every prefetch, is always right.

    A value whose location is a name is meant to be a variable of that name. Names have no meaning.
  }];
  let dependentDialects = ["::texc::kernel::KernelDialect"];
  let useDefaultTypePrinterParser = 1;
}

class Nest_Type<string name, string keyword, string words> : TypeDef<Nest_Dialect, name> {
  let mnemonic = keyword;
  let summary = words;
}

def Nest_Levels : Nest_Type<"Levels", "levels", "the arrays of a sparse tensor in one layout"> {
  let parameters = (ins "::texc::kernel::LayoutAttr":$layout);
  let assemblyFormat = "`` $layout";
}
def Nest_Cursor : Nest_Type<"Cursor", "cursor", "where the last search in a level ended">;
def Nest_Carry : Nest_Type<"Carry", "carry", "totals in f64 behind running sums in f32">;
def Nest_Writer : Nest_Type<"Writer", "writer", "one thread's entries of a sparse result">;

def Nest_Summation : I32EnumAttr<"Summation", "how a sum is cut into independent parts", [
    I32EnumAttrCase<"Lanes", 0, "lanes">,
    I32EnumAttrCase<"Row", 1, "row">,
    I32EnumAttrCase<"Threads", 2, "threads">]> {
  let cppNamespace = "::texc::nest";
}

#endif // TEXC_NEST_BASE_TD
