#ifndef TEXC_KERNEL_BASE_TD
#define TEXC_KERNEL_BASE_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Kernel_Dialect : Dialect {
  let name = "kernel";
  let cppNamespace = "::texc::kernel";
  let summary = "The steps of a plan: one op for each thing that the runtime does";
  let description = [{
    Every kernel is in destination-passing style. On tensors it returns the new value of each
    `outs` operand, so One-Shot Bufferize decides what is overwritten in place; on memrefs it
    writes them. The planner assumes that every array is column-major.

    There are no transposed or right-hand variants. An operand says how it is read
    (`trans lower %L`), which costs nothing at run time, and a product from the right is a product
    from the left on a transposed destination.

    After bufferization a function returns nothing, and every memref is contiguous and
    column-major. The function writes an argument marked `kernel.output`, reads and writes one
    marked `kernel.updated`, and only reads the others.
  }];
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}

def Kernel_SparseType : TypeDef<Kernel_Dialect, "Sparse", [ShapedTypeInterface]> {
  let mnemonic = "sparse";
  let summary = "a sparse tensor";
  let description = [{
    `!kernel.sparse<?x30xf64>`, or `!kernel.sparse<?x30xf64, i64>` if its indices are wide. It has
    no format: each kernel asks for the one that it walks. It is no builtin tensor, so its values
    stay immutable through bufferization.
  }];
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "::mlir::Type":$elementType,
                        "bool":$wide);
  let builders = [TypeBuilderWithInferredContext<
      (ins "::llvm::ArrayRef<int64_t>":$shape, "::mlir::Type":$element, CArg<"bool", "false">:$wide),
      [{ return $_get(element.getContext(), shape, element, wide); }]>];
  let hasCustomAssemblyFormat = 1;
  let extraClassDeclaration = [{
    bool hasRank() const { return true; }
    ::mlir::ShapedType cloneWith(std::optional<::llvm::ArrayRef<int64_t>> shape,
                                 ::mlir::Type element) const {
      return get(shape.value_or(getShape()), element, getWide());
    }
  }];
}

def Kernel_SparseFactorsType : TypeDef<Kernel_Dialect, "SparseFactors"> {
  let mnemonic = "sparse_factors";
  let summary = "the factors of a sparse matrix, which only the runtime can read";
  let parameters = (ins "::mlir::Type":$elementType);
  let assemblyFormat = "`<` $elementType `>`";
}

def Kernel_SparseKind : I32EnumAttr<"SparseKind", "what is promised of a matrix that is factored", [
    I32EnumAttrCase<"General", 0, "general">,
    I32EnumAttrCase<"Symmetric", 1, "symmetric">,
    I32EnumAttrCase<"Definite", 2, "definite">,
    I32EnumAttrCase<"Lower", 3, "lower">,
    I32EnumAttrCase<"Upper", 4, "upper">]> {
  let cppNamespace = "::texc::kernel";
}

def Kernel_FoldKind : I32EnumAttr<"FoldKind", "how terms are combined", [
    I32EnumAttrCase<"Add", 0, "add">,
    I32EnumAttrCase<"Max", 1, "max">,
    I32EnumAttrCase<"Mul", 2, "mul">]> {
  let cppNamespace = "::texc::kernel";
}

def Kernel_Structure : I32Enum<"Structure", "the part of an array that holds a matrix", [
    I32EnumCase<"General", 0, "general">,
    I32EnumCase<"Lower", 1, "lower">,
    I32EnumCase<"Upper", 2, "upper">,
    I32EnumCase<"UnitLower", 3, "unit_lower">,
    I32EnumCase<"UnitUpper", 4, "unit_upper">,
    I32EnumCase<"Band", 5, "band">]> {
  let cppNamespace = "::texc::kernel";
}

def Kernel_AccessAttr : AttrDef<Kernel_Dialect, "Access"> {
  let mnemonic = "access";
  let summary = "How a kernel reads or writes one operand";
  let description = [{
    Written before the operand and applied from right to left: `trans diag band<2, 1> %T` takes
    `%T` as band storage with two subdiagonals and one superdiagonal, then its diagonal as a column,
    then that as a row. What lies outside a triangle is neither read nor written.
  }];
  let parameters = (ins "Access":$value);
  let hasCustomAssemblyFormat = 1;
}

def Kernel_SparseFormat : I32Enum<"SparseFormat", "a format of a sparse tensor", [
    I32EnumCase<"Csr", 0, "csr">,
    I32EnumCase<"Csc", 1, "csc">,
    I32EnumCase<"Coo", 2, "coo">,
    I32EnumCase<"Csf", 3, "csf">,
    I32EnumCase<"ModeGeneric", 4, "mode_generic">,
    I32EnumCase<"ModeSpecific", 5, "mode_specific">,
    I32EnumCase<"Fcoo", 6, "fcoo">,
    I32EnumCase<"Hicoo", 7, "hicoo">]> {
  let cppNamespace = "::texc::kernel";
}

def Kernel_SparseOrdering : I32EnumAttr<"SparseOrdering", "an order in which to meet entries", [
    I32EnumAttrCase<"Lexi", 1, "lexi">,
    I32EnumAttrCase<"BfsMcs", 2, "bfs_mcs">,
    I32EnumAttrCase<"Random", 3, "random">]> {
  let cppNamespace = "::texc::kernel";
}

def Kernel_LayoutAttr : AttrDef<Kernel_Dialect, "Layout"> {
  let mnemonic = "layout";
  let summary = "A sparse format with its order of modes";
  let description = [{
    `<csf [2, 0] dense [1]>` locates an entry by mode 2 and then by mode 0. Each entry holds a
    block of values over the dense modes, the last of which runs fastest.
  }];
  let parameters = (ins EnumParameter<Kernel_SparseFormat>:$format, ArrayRefParameter<"int">:$sparse,
                        OptionalArrayRefParameter<"int">:$dense);
  let assemblyFormat = "`<` $format ` ` `[` $sparse `]` (`dense` ` ` `[` $dense^ `]`)? `>`";
  let genVerifyDecl = 1;
}

def Kernel_StepAttr : AttrDef<Kernel_Dialect, "Step"> {
  let mnemonic = "step";
  let summary = "What a kernel computes, what it costs and why it was chosen";
  let description = [{
    `formula` is in the user's names, and `name`, if any, is what later formulas call the result.
    `derivation` lists the identities that led to the step, and `runners_up` the alternatives that
    lost.
  }];
  let parameters = (ins StringRefParameter<"", [{""}]>:$formula,
                        StringRefParameter<"", [{""}]>:$name,
                        DefaultValuedParameter<"int64_t", "0">:$flops,
                        DefaultValuedParameter<"int64_t", "0">:$nanoseconds,
                        StringRefParameter<"", [{""}]>:$reason,
                        OptionalParameter<"::mlir::ArrayAttr">:$derivation,
                        OptionalParameter<"::mlir::ArrayAttr">:$runners_up);
  let builders = [AttrBuilder<(ins "const Step &":$step)>];
  let assemblyFormat = "`<` struct(params) `>`";
  let extraClassDeclaration = [{ Step getValue() const; }];
  let genVerifyDecl = 1;
}

def Kernel_KernelOpInterface : OpInterface<"KernelOpInterface"> {
  let cppNamespace = "::texc::kernel";
  let description = [{ A step of a plan. }];
  let methods = [InterfaceMethod<"The step, or null.", "::texc::kernel::StepAttr", "getStepAttr">];
}

def Kernel_CallInterface : OpInterface<"CallInterface"> {
  let cppNamespace = "::texc::kernel";
  let description = [{ A kernel that is one call of the runtime function of the same name. }];
  let methods = [
    InterfaceMethod<"The operands' shapes; see Kernel_CallOp.", "::llvm::StringRef", "getSignature">,
    InterfaceMethod<"One access for each operand.", "::mlir::ArrayAttr", "getAccesses">,
    InterfaceMethod<"The expression that a failure is reported for.",
                    "std::optional<::llvm::StringRef>", "getSubject">];
}

#endif // TEXC_KERNEL_BASE_TD
