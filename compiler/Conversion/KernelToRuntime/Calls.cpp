// Kernels as calls. texc/c/kernels.h has the other side of each convention in this file.
#include "compiler/Conversion/KernelToRuntime/Lowering.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace texc::conversion {
namespace {

using algebra::IndexNames;
using kernel::Structure;

MemRefType typeOf(Value array) { return cast<MemRefType>(array.getType()); }

/// The one type that the C ABI has for each rank.
MemRefType anyStrides(size_t rank, Type element) {
  const SmallVector<int64_t> dynamic(rank, ShapedType::kDynamic);
  return MemRefType::get(
      dynamic, element,
      StridedLayoutAttr::get(element.getContext(), ShapedType::kDynamic, dynamic));
}

struct Axis {
  Value extent;
  Value stride;
};

/// Gathers the arguments of one call.
class Call {
public:
  explicit Call(ImplicitLocOpBuilder &builder)
      : builder(builder),
        table(SymbolTable::getNearestSymbolTable(builder.getInsertionBlock()->getParentOp())) {}

  void addScalar(Value scalar) { arguments.push_back(scalar); }

  void addInteger(int64_t number) {
    arguments.push_back(arith::ConstantIntOp::create(builder, number, 64));
  }

  void addTensor(Value array) {
    unranked.push_back(arguments.size());
    arguments.push_back(array);
  }

  /// An operand as the vector or matrix that its access presents.
  Value createView(const kernel::Operand &operand, size_t rank) {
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

  void addView(const kernel::Operand &operand, size_t rank) {
    arguments.push_back(createView(operand, rank));
  }

  /// A tensor with each group of its indices fused into one dimension.
  void addFused(const kernel::IndexedArray &array, ArrayRef<IndexNames> groups) {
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

  LogicalResult addString(StringRef text) {
    SmallVector<char> bytes(text.begin(), text.end());
    bytes.push_back(0);
    const auto type = MemRefType::get({static_cast<int64_t>(bytes.size())}, builder.getI8Type());
    const auto contents = DenseElementsAttr::getFromRawBuffer(
        RankedTensorType::get(type.getShape(), builder.getI8Type()), bytes);
    std::string name = "texc_text_" + text.str();
    std::ranges::replace(name, ',', '.');
    std::ranges::replace(name, ';', '_');
    auto global = findOrAdd<memref::GlobalOp>(name, [&] {
      return memref::GlobalOp::create(builder, name, builder.getStringAttr("private"), type,
                                      contents, /*constant=*/true, IntegerAttr());
    });
    if (!global || global.getInitialValueAttr() != contents)
      return rejectSymbol(name);
    addView({memref::GetGlobalOp::create(builder, type, name)}, 1);
    return success();
  }

  /// Calls a reduction and returns its value.
  FailureOr<Value> reduce(StringRef kernel, Type element) { return emit(kernel, element, element); }

  /// Calls any other kernel and checks its status.
  FailureOr<Value> run(StringRef kernel, Type element, StringRef subject = {}) {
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

private:
  Value index(int64_t number) { return arith::ConstantIndexOp::create(builder, number); }

  Value createStrided(Value base, Value offset, ArrayRef<Axis> axes) {
    return memref::ReinterpretCastOp::create(
        builder, anyStrides(axes.size(), getElementTypeOrSelf(base)), base, offset,
        llvm::map_to_vector(axes, std::mem_fn(&Axis::extent)),
        llvm::map_to_vector(axes, std::mem_fn(&Axis::stride)));
  }

  /// Null if another kind of op has the name.
  template <class Op>
  Op findOrAdd(StringRef name, function_ref<Op()> create) {
    if (Operation *known = SymbolTable::lookupSymbolIn(table, name))
      return dyn_cast<Op>(known);
    const OpBuilder::InsertionGuard guard(builder);
    builder.setInsertionPointToStart(&table->getRegion(0).front());
    return create();
  }

  LogicalResult rejectSymbol(StringRef name) {
    return builder.emitError() << "the runtime needs the symbol " << name << ", which is taken";
  }

  FailureOr<Value> emit(StringRef kernel, Type element, Type result) {
    SmallVector<Type> types(ValueRange(arguments).getTypes());
    for (const size_t position : unranked)
      types[position] = UnrankedMemRefType::get(element, Attribute());
    const FunctionType type = builder.getFunctionType(types, result);
    const std::string name = ("texc_" + kernel + (element.isF32() ? "_f32" : "_f64")).str();
    auto function = findOrAdd<func::FuncOp>(name, [&] {
      auto declaration = func::FuncOp::create(builder, name, type);
      declaration.setPrivate();
      declaration->setAttr("llvm.emit_c_interface", builder.getUnitAttr());
      return declaration;
    });
    if (!function || function.getFunctionType() != type || !function.isDeclaration())
      return rejectSymbol(name);
    if (unranked.empty())
      return func::CallOp::create(builder, function, arguments).getResult(0);

    // An unranked memref lives on the stack, which would otherwise grow with each turn of a loop.
    auto scope = memref::AllocaScopeOp::create(builder, result);
    const OpBuilder::InsertionGuard guard(builder);
    builder.createBlock(&scope.getBodyRegion());
    for (const size_t position : unranked)
      arguments[position] = memref::CastOp::create(builder, types[position], arguments[position]);
    memref::AllocaScopeReturnOp::create(
        builder, func::CallOp::create(builder, function, arguments).getResults());
    return scope.getResult(0);
  }

  ImplicitLocOpBuilder &builder;
  Operation *table;
  SmallVector<Value> arguments;
  /// The positions of the arguments that may have any rank.
  SmallVector<size_t> unranked;
};

void addOperand(Call &call, StringRef pattern, const kernel::Operand &operand) {
  const kernel::Access &access = operand.access;
  if (pattern == ".") {
    call.addScalar(operand.value);
  } else if (pattern == "*") {
    call.addTensor(access.diagonal ? call.createView(operand, 1) : operand.value);
  } else if (pattern.starts_with("B:")) {
    // A vector is the one row of a diagonal matrix's storage.
    call.addView({operand.value, {.transposed = typeOf(operand.value).getRank() == 1}}, 2);
    for (const int64_t number : {access.lower, access.upper, int64_t{access.transposed}})
      call.addInteger(number);
  } else if (pattern.starts_with("T:")) {
    const bool isLower =
        access.structure == Structure::Lower || access.structure == Structure::UnitLower;
    call.addView(operand, 2);
    call.addInteger(isLower != access.transposed);
    call.addInteger(access.structure == Structure::UnitLower ||
                    access.structure == Structure::UnitUpper);
  } else {
    call.addView(operand, pattern.starts_with("P:") ? 1 : pattern.size());
  }
}

/// The indices of several tensors, by number: "0,1;1,2;0,2".
class IndexLists {
public:
  void add(const IndexNames &names) {
    IndexNames numbers;
    for (const std::string &name : names) {
      if (!llvm::is_contained(known, name))
        known.push_back(name);
      numbers.push_back(std::to_string(llvm::find(known, name) - known.begin()));
    }
    lists.push_back(llvm::join(numbers, ","));
  }

  std::string getText() const { return llvm::join(lists, ";"); }

private:
  IndexNames known;
  SmallVector<std::string> lists;
};

/// A vector on the stack.
Value createVector(ImplicitLocOpBuilder &builder, Type element, ValueRange elements) {
  const Value vector =
      memref::AllocaOp::create(builder, MemRefType::get(std::ssize(elements), element));
  for (auto [position, value] : llvm::enumerate(elements))
    memref::StoreOp::create(
        builder, value, vector,
        arith::ConstantIndexOp::create(builder, static_cast<int64_t>(position)).getResult());
  return vector;
}

/// Appends the rank of an array, its address, its offset, its extents and its strides.
void describe(ImplicitLocOpBuilder &builder, Value array, SmallVector<Value> &words) {
  auto metadata = memref::ExtractStridedMetadataOp::create(builder, array);
  words.append({arith::ConstantIndexOp::create(builder, typeOf(array).getRank()),
                memref::ExtractAlignedPointerAsIndexOp::create(builder, array),
                metadata.getOffset()});
  llvm::append_range(words, metadata.getSizes());
  llvm::append_range(words, metadata.getStrides());
}

FailureOr<Value> createFitCall(ImplicitLocOpBuilder &builder, kernel::FitOp op) {
  SmallVector<Value> words;
  SmallVector<Value> coefficients;
  IndexLists lists;
  for (auto [input, names] : llvm::zip_equal(op.getInputs(), op.getInputIndices())) {
    lists.add(algebra::getIndexNames(names));
    if (isa<MemRefType>(input.getType())) {
      describe(builder, input, words);
    } else {
      words.push_back(arith::ConstantIndexOp::create(builder, 0));
      coefficients.push_back(input);
    }
  }
  Call call(builder);
  call.addView({createVector(builder, builder.getIndexType(), words)}, 1);
  call.addView({createVector(builder, op.getType(), coefficients)}, 1);
  if (failed(call.addString(lists.getText())))
    return failure();
  call.addScalar(op.getNorm());
  call.addScalar(op.getSquare());
  return call.reduce("fit", op.getType());
}

} // namespace

FailureOr<Value> createCall(ImplicitLocOpBuilder &builder, kernel::CallInterface op) {
  Call call(builder);
  for (auto [pattern, operand] :
       llvm::zip_equal(kernel::getOperandPatterns(op), kernel::getAccessedOperands(op)))
    addOperand(call, pattern, operand);
  // These two take dependent columns for an error only if they have a subject.
  if (isa<kernel::PivotedQrOp, kernel::StackedQrOp>(op))
    call.addInteger(op.getSubject().has_value());
  const StringRef name = op->getName().stripDialect();
  const Type element = getElementTypeOrSelf(op->getOperand(0));
  return op->getNumResults() > 0 ? call.reduce(name, element)
                                 : call.run(name, element, op.getSubject().value_or(""));
}

FailureOr<Value> createCall(ImplicitLocOpBuilder &builder, kernel::LeadingVectorsOp op) {
  Call call(builder);
  call.addTensor(op.getInput());
  call.addInteger(static_cast<int64_t>(op.getMode()));
  call.addView({op.getOutput()}, 2);
  return call.run("leading_vectors", getElementTypeOrSelf(op.getOutput()));
}

FailureOr<Value> createCall(ImplicitLocOpBuilder &builder, kernel::ColumnNormsOp op) {
  Call call(builder);
  call.addTensor(op.getInput());
  call.addInteger(static_cast<int64_t>(op.getMode()));
  call.addView({op.getOutput()}, 1);
  return call.run("column_norms", getElementTypeOrSelf(op.getOutput()));
}

FailureOr<Value> createCall(ImplicitLocOpBuilder &builder, kernel::FitOp op) {
  auto scope = memref::AllocaScopeOp::create(builder, op.getType());
  const OpBuilder::InsertionGuard guard(builder);
  builder.createBlock(&scope.getBodyRegion());
  const FailureOr<Value> fit = createFitCall(builder, op);
  memref::AllocaScopeReturnOp::create(builder, fit.value_or(op.getNorm()));
  return failed(fit) ? fit : scope.getResult(0);
}

FailureOr<Value> createCall(ImplicitLocOpBuilder &builder, algebra::ShowOp op) {
  Call call(builder);
  if (failed(call.addString(op.getLabel())))
    return failure();
  call.addScalar(op.getValue());
  return call.run("show", op.getValue().getType());
}

FailureOr<Value> createCall(ImplicitLocOpBuilder &builder, const Contraction &contraction,
                            ArrayRef<int64_t> blocking) {
  Call call(builder);
  IndexLists lists;
  const auto add = [&](const kernel::IndexedArray &array) {
    lists.add(array.indices);
    call.addTensor(array.value);
  };
  call.addScalar(contraction.alpha);
  llvm::for_each(contraction.inputs, add);
  call.addScalar(contraction.beta);
  add(contraction.outputs.front());
  if (failed(call.addString(lists.getText())))
    return failure();
  if (contraction.inputs.size() == 1)
    return call.run("permute", contraction.alpha.getType());
  for (const size_t block : llvm::seq(3))
    call.addInteger(blocking.empty() ? 0 : blocking[block]);
  return call.run("gett", contraction.alpha.getType());
}

FailureOr<Value> createCall(ImplicitLocOpBuilder &builder, kernel::LoopGemmOp op) {
  Contraction contraction(op);
  IndexNames m = algebra::getIndexNames(op.getM());
  IndexNames n = algebra::getIndexNames(op.getN());
  const IndexNames k = algebra::getIndexNames(op.getK());
  // Adjacent indices can be fused only in a contiguous array.
  const bool fuses = m.size() > 1 || n.size() > 1 || k.size() > 1;
  const bool contiguous = llvm::all_of(op->getOperandTypes(), [](Type type) {
    const auto array = dyn_cast<MemRefType>(type);
    return !array || array.getLayout().isIdentity();
  });
  if (!op.getLoops().empty() || (fuses && !contiguous))
    return createCall(builder, contraction);

  // A GEMV has its matrix on the left.
  if (m.empty()) {
    std::swap(m, n);
    std::swap(contraction.inputs[0], contraction.inputs[1]);
  }
  const size_t rank = n.empty() ? 1 : 2;
  Call call(builder);
  call.addScalar(contraction.alpha);
  call.addFused(contraction.inputs[0], {m, k});
  call.addFused(contraction.inputs[1], ArrayRef<IndexNames>({k, n}).take_front(rank));
  call.addScalar(contraction.beta);
  call.addFused(contraction.outputs[0], ArrayRef<IndexNames>({m, n}).take_front(rank));
  return call.run(rank == 1 ? "gemv" : "gemm", contraction.alpha.getType());
}

} // namespace texc::conversion
