#include "compiler/Transforms/Buffers/Passes.h"
#include "compiler/Transforms/Loops/Passes.h"
#include "dialects/Kernel/KernelOps.h"
#include "dialects/Kernel/Strides.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/BuiltinOps.h"

using namespace mlir;

namespace texc::loops {

#define GEN_PASS_DEF_ASSIGNLAYOUTSPASS
#include "compiler/Transforms/Loops/Passes.h.inc"

namespace {

bool hasDefaultLayout(Value value) {
  const auto type = dyn_cast<MemRefType>(value.getType());
  return type && type.getRank() > 1 && type.getLayout().isIdentity() && !type.getMemorySpace();
}

bool takesAnyStrides(Operation *user) {
  return isa<kernel::KernelOpInterface, kernel::ViewOp, memref::DimOp, memref::LoadOp,
             memref::StoreOp, memref::CopyOp>(user);
}

/// Gives a view the strides that follow from those of its source.
void assignStrides(kernel::ViewOp view) {
  const auto source = view.getViewSource().getType().getStridesAndOffset().first;
  SmallVector<int64_t> strides;
  for (auto [step, stride] : llvm::zip_equal(view.getSteps(), source))
    if (step > 0)
      strides.push_back(step == 1 ? stride : ShapedType::kDynamic);
  const MemRefType type = view.getType();
  view.getResult().setType(
      MemRefType::get(type.getShape(), type.getElementType(),
                      StridedLayoutAttr::get(view.getContext(), ShapedType::kDynamic, strides)));
}

void assignLayouts(func::FuncOp function) {
  SmallVector<Value> arrays(function.getArguments());
  function.walk([&](kernel::WorkspaceOp temporary) { arrays.push_back(temporary); });
  llvm::erase_if(arrays, std::not_fn(hasDefaultLayout));
  if (arrays.empty() || !llvm::all_of(arrays, [](Value array) {
        return llvm::all_of(array.getUsers(), takesAnyStrides);
      }))
    return;
  for (Value array : arrays) {
    const auto type = cast<MemRefType>(array.getType());
    array.setType(kernel::getColumnMajorType(type.getShape(), type.getElementType()));
  }
  function.walk(assignStrides);
  Builder builder(function);
  function.setFunctionType(
      builder.getFunctionType(function.front().getArgumentTypes(), function.getResultTypes()));
  function->setAttr(kernel::contiguousAttr, builder.getUnitAttr());
}

struct AssignLayouts : impl::AssignLayoutsPassBase<AssignLayouts> {
  void runOnOperation() override {
    SymbolTableCollection tables;
    const SymbolUserMap users(tables, getOperation());
    for (func::FuncOp function : getOperation().getOps<func::FuncOp>())
      if (!function.isExternal() && users.useEmpty(function) && !buffers::isForeign(function))
        assignLayouts(function);
  }
};

} // namespace
} // namespace texc::loops
