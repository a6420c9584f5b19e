#include "compiler/Conversion/KernelToRuntime/Call.h"

#include "dialects/Algebra/ElementTypes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace texc::conversion {

using algebra::IndexNames;
using kernel::Structure;

static MemRefType typeOf(Value array) { return cast<MemRefType>(array.getType()); }

/// The one type that the C ABI has for each rank.
static MemRefType anyStrides(size_t rank, Type element) {
  const SmallVector<int64_t> dynamic(rank, ShapedType::kDynamic);
  return MemRefType::get(
      dynamic, element,
      StridedLayoutAttr::get(element.getContext(), ShapedType::kDynamic, dynamic));
}

Call::Call(ImplicitLocOpBuilder &builder)
    : builder(builder),
      table(SymbolTable::getNearestSymbolTable(builder.getInsertionBlock()->getParentOp())) {}

Value Call::index(int64_t number) { return arith::ConstantIndexOp::create(builder, number); }

Value Call::createStrided(Value base, Value offset, ArrayRef<Axis> axes) {
  return memref::ReinterpretCastOp::create(
      builder, anyStrides(axes.size(), getElementTypeOrSelf(base)), base, offset,
      llvm::map_to_vector(axes, std::mem_fn(&Axis::extent)),
      llvm::map_to_vector(axes, std::mem_fn(&Axis::stride)));
}

/// Null if another kind of op has the name.
template <class Op>
Op Call::findOrAdd(StringRef name, function_ref<Op()> create) {
  if (Operation *known = SymbolTable::lookupSymbolIn(table, name))
    return dyn_cast<Op>(known);
  const OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(&table->getRegion(0).front());
  return create();
}

LogicalResult Call::rejectSymbol(StringRef name) {
  return builder.emitError() << "the runtime needs the symbol " << name << ", which is taken";
}

void Call::addInteger(int64_t number) {
  arguments.push_back(arith::ConstantIntOp::create(builder, number, 64));
}

void Call::addTensor(Value array) {
  unranked.push_back(arguments.size());
  arguments.push_back(array);
}

Value Call::createView(const kernel::Operand &operand, size_t rank) {
  const auto &[array, access] = operand;
  if (!access.diagonal && !access.transposed && std::cmp_equal(typeOf(array).getRank(), rank))
    return memref::CastOp::create(builder, anyStrides(rank, getElementTypeOrSelf(array)), array);

  auto metadata = memref::ExtractStridedMetadataOp::create(builder, array);
  Value offset = metadata.getOffset();
  SmallVector<Axis> axes;
  for (auto [extent, stride] : llvm::zip_equal(metadata.getSizes(), metadata.getStrides()))
    axes.push_back({extent, stride});
  if (access.diagonal && axes.size() == 2 && access.structure == Structure::Band) {
    offset = arith::AddIOp::create(
        builder, offset, arith::MulIOp::create(builder, index(access.upper), axes[0].stride));
    axes = {axes[1]};
  } else if (access.diagonal && axes.size() == 2) {
    axes = {{axes[0].extent, arith::AddIOp::create(builder, axes[0].stride, axes[1].stride)}};
  }
  while (axes.size() < 2)
    axes.push_back({index(1), index(1)});
  if (access.transposed)
    std::swap(axes[0], axes[1]);
  return createStrided(metadata.getBaseBuffer(), offset, ArrayRef(axes).take_front(rank));
}

void Call::addView(const kernel::Operand &operand, size_t rank) {
  arguments.push_back(createView(operand, rank));
}

void Call::addFused(const kernel::IndexedArray &array, ArrayRef<IndexNames> groups) {
  auto metadata = memref::ExtractStridedMetadataOp::create(builder, array.value);
  SmallVector<Axis> axes;
  for (const IndexNames &group : groups) {
    Axis &axis = axes.emplace_back(Axis{index(1), index(1)});
    for (const std::string &name : group) {
      const size_t dimension = llvm::find(array.indices, name) - array.indices.begin();
      axis = {builder.createOrFold<arith::MulIOp>(axis.extent, metadata.getSizes()[dimension]),
              metadata.getStrides()[dimension]};
    }
  }
  arguments.push_back(createStrided(metadata.getBaseBuffer(), metadata.getOffset(), axes));
}

LogicalResult Call::addString(StringRef text) {
  SmallVector<char> bytes(text.begin(), text.end());
  bytes.push_back(0);
  const auto type = MemRefType::get({static_cast<int64_t>(bytes.size())}, builder.getI8Type());
  const auto contents = DenseElementsAttr::getFromRawBuffer(
      RankedTensorType::get(type.getShape(), builder.getI8Type()), bytes);
  std::string name = "texc_text_" + text.str();
  std::ranges::replace(name, ',', '.');
  std::ranges::replace(name, ';', '_');
  auto global = findOrAdd<memref::GlobalOp>(name, [&] {
    return memref::GlobalOp::create(builder, name, builder.getStringAttr("private"), type, contents,
                                    /*constant=*/true, IntegerAttr());
  });
  if (!global || global.getInitialValueAttr() != contents)
    return rejectSymbol(name);
  addView({memref::GetGlobalOp::create(builder, type, name)}, 1);
  return success();
}

void Call::addVector(Type element, ValueRange elements) {
  const Value vector = allocateOnStack(builder, MemRefType::get(std::ssize(elements), element));
  for (auto [position, value] : llvm::enumerate(elements))
    memref::StoreOp::create(builder, value, vector, index(static_cast<int64_t>(position)));
  addView({vector}, 1);
}

void Call::addWidthAndHandle(Value tensor) {
  addWidth(tensor);
  addHandle(tensor);
}

void Call::addWidth(Value tensor) {
  addInteger(cast<kernel::SparseType>(tensor.getType()).getWide());
}

void Call::addHandle(Value tensor) {
  const Type pointer = builder.getType<LLVM::LLVMPointerType>();
  arguments.push_back(UnrealizedConversionCastOp::create(builder, pointer, tensor).getResult(0));
}

void Call::addFormat(kernel::LayoutAttr layout, std::optional<kernel::SparseOrdering> ordering) {
  SmallVector<Value> words{index(static_cast<int64_t>(layout.getFormat())),
                           index(ordering ? static_cast<int64_t>(*ordering) : 0),
                           index(std::ssize(layout.getSparse()))};
  for (const int mode : llvm::concat<const int>(layout.getSparse(), layout.getDense()))
    words.push_back(index(mode));
  addVector(builder.getIndexType(), words);
}

FailureOr<Value> Call::reduce(StringRef kernel, Type element) {
  return emit(kernel, element, element);
}

FailureOr<Value> Call::run(StringRef kernel, Type element, StringRef subject) {
  const FailureOr<Value> status = emit(kernel, element, builder.getI32Type());
  if (failed(status))
    return failure();
  const Value ok = arith::CmpIOp::create(builder, arith::CmpIPredicate::eq, *status,
                                         arith::ConstantIntOp::create(builder, 0, 32));
  cf::AssertOp::create(
      builder, ok,
      ("texc: " + kernel + " failed" + (subject.empty() ? "" : " on ") + subject).str());
  return Value();
}

// A function that returned the vector would be taken to hand over its memory.
FailureOr<Value> Call::borrow(StringRef kernel, Type element, Type lent) {
  const Value slot =
      allocateOnStack(builder, MemRefType::get({}, MemRefType::get(ShapedType::kDynamic, lent)));
  const Value address = arith::IndexCastOp::create(
      builder, builder.getI64Type(), memref::ExtractAlignedPointerAsIndexOp::create(builder, slot));
  addScalar(LLVM::IntToPtrOp::create(builder, builder.getType<LLVM::LLVMPointerType>(), address));
  if (failed(run(kernel, element)))
    return failure();
  return memref::LoadOp::create(builder, slot, ValueRange()).getResult();
}

FailureOr<Value> Call::callPlain(StringRef name, TypeRange results) {
  const FunctionType type = builder.getFunctionType(ValueRange(arguments).getTypes(), results);
  if (failed(declare(name, type, /*hasCInterface=*/false)))
    return failure();
  auto call = func::CallOp::create(builder, name, results, arguments);
  return results.empty() ? Value() : call.getResult(0);
}

LogicalResult Call::declare(StringRef name, FunctionType type, bool hasCInterface) {
  auto function = findOrAdd<func::FuncOp>(name, [&] {
    auto declaration = func::FuncOp::create(builder, name, type);
    declaration.setPrivate();
    if (hasCInterface)
      declaration->setAttr("llvm.emit_c_interface", builder.getUnitAttr());
    return declaration;
  });
  if (!function || function.getFunctionType() != type || !function.isDeclaration())
    return rejectSymbol(name);
  return success();
}

FailureOr<Value> Call::emit(StringRef kernel, Type element, Type result) {
  SmallVector<Type> types(ValueRange(arguments).getTypes());
  for (const size_t position : unranked)
    types[position] = UnrankedMemRefType::get(element, Attribute());
  const FunctionType type = builder.getFunctionType(types, result);
  const std::string name = ("texc_" + kernel + "_" + algebra::getElementInfo(element).name).str();
  if (failed(declare(name, type, /*hasCInterface=*/true)))
    return failure();
  if (unranked.empty())
    return func::CallOp::create(builder, name, result, arguments).getResult(0);

  // An unranked memref lives on the stack, which would otherwise grow with each turn of a loop.
  auto scope = memref::AllocaScopeOp::create(builder, result);
  const OpBuilder::InsertionGuard guard(builder);
  builder.createBlock(&scope.getBodyRegion());
  for (const size_t position : unranked)
    arguments[position] = memref::CastOp::create(builder, types[position], arguments[position]);
  memref::AllocaScopeReturnOp::create(
      builder, func::CallOp::create(builder, name, result, arguments).getResults());
  return scope.getResult(0);
}

Operation *getFunction(const OpBuilder &builder) {
  Operation *op = builder.getInsertionBlock()->getParentOp();
  while (!op->hasTrait<OpTrait::IsIsolatedFromAbove>())
    op = op->getParentOp();
  return op;
}

Value allocateOnStack(ImplicitLocOpBuilder &builder, MemRefType type) {
  const OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(&getFunction(builder)->getRegion(0).front());
  return memref::AllocaOp::create(builder, type);
}

FailureOr<Value> createSparse(ImplicitLocOpBuilder &builder, Type type) {
  const OpBuilder::InsertionGuard guard(builder);
  Region &body = getFunction(builder)->getRegion(0);
  builder.setInsertionPointToStart(&body.front());
  const FailureOr<Value> handle =
      Call(builder).callPlain("texc_sparse_new", builder.getType<LLVM::LLVMPointerType>());
  if (failed(handle))
    return failure();
  const Value tensor = UnrealizedConversionCastOp::create(builder, type, *handle).getResult(0);
  for (Block &block : body) {
    if (block.getNumSuccessors() > 0)
      continue;
    builder.setInsertionPoint(block.getTerminator());
    Call release(builder);
    release.addScalar(*handle);
    if (failed(release.callPlain("texc_sparse_free", {})))
      return failure();
  }
  return tensor;
}

} // namespace texc::conversion
