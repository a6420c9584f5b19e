#ifndef TEXC_NEST_OP_BASE_TD
#define TEXC_NEST_OP_BASE_TD

include "dialects/Kernel/KernelOpBase.td"
include "dialects/Nest/NestBase.td"

def Nest_Vector : MemRefRankOf<[AnyType], [1]>;

class Nest_Op<string mnemonic, list<Trait> traits = []> : Op<Nest_Dialect, mnemonic, traits> {
  // For an op that has attributes to print before its operands.
  string prefix = "";
  let assemblyFormat = prefix # " operands attr-dict `:` functional-type(operands, results)";
}

// An op with a body that yields its results. `types` is a C++ expression for the types of the
// body's arguments, in which `index` is that type.
class Nest_RegionOp<string mnemonic, string types, list<Trait> traits = []>
    : Nest_Op<mnemonic, traits # [RecursiveMemoryEffects, SingleBlock]> {
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = prefix # [{
    operands attr-dict-with-keyword $region `:` functional-type(operands, results)
  }];
  let hasRegionVerifier = 1;
  code regionDeclarations = "::llvm::SmallVector<::mlir::Type> getArgumentTypes();";
  let extraClassDeclaration = regionDeclarations;
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::verifyRegions() { return verifyBody(*this, getArgumentTypes()); }
    ::llvm::SmallVector<::mlir::Type> $cppClass::getArgumentTypes() {
      [[maybe_unused]] const ::mlir::Type index = ::mlir::IndexType::get(getContext());
      return }] # types # "; }";
}

#endif // TEXC_NEST_OP_BASE_TD
