#ifndef TEXC_KERNEL_OP_BASE_TD
#define TEXC_KERNEL_OP_BASE_TD

include "dialects/Kernel/KernelBase.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Kernel_Scalar : AnyTypeOf<[F32, F64]>;
def Kernel_Array : AnyTypeOf<[RankedTensorOf<[F32, F64, I32]>, MemRefOf<[F32, F64, I32]>]>;
def Kernel_Value : AnyTypeOf<[Kernel_Scalar, Kernel_Array]>;

// A kernel that its data can defeat, even if it has no subject to report.
def Kernel_MayBreakDown : NativeOpTrait<"MayBreakDown"> {
  let cppNamespace = "::texc::kernel";
}

// A kernel. Its arguments must include `OptionalAttr<Kernel_StepAttr>:$step` and the operands
// that it writes, as `$outputs`. That is all that bufferization and `explain` need.
class Kernel_Op<string mnemonic, list<Trait> traits = []>
    : Op<Kernel_Dialect, mnemonic, !listconcat([DestinationStyleOpInterface,
          Kernel_KernelOpInterface, MemoryEffectsOpInterface], traits)> {
  let results = (outs Variadic<Kernel_Value>:$results);
  code kernelDeclarations = [{
    ::mlir::MutableOperandRange getDpsInitsMutable() { return getOutputsMutable(); }
    void getEffects(::llvm::SmallVectorImpl<::mlir::MemoryEffects::EffectInstance> &effects) {
      getKernelEffects(getOperation(), effects);
    }
  }];
  let extraClassDeclaration = kernelDeclarations;
}

#endif // TEXC_KERNEL_OP_BASE_TD
