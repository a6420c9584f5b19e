#include "compiler/Frontend/Lowering.h"

#include "compiler/Frontend/Signature.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;

namespace texc::frontend {
namespace {

using Kind = Node::Kind;

/// The ops choose the types of their results, and take a product of one column to be a vector. So a
/// node's value may have any type that conforms to its shape, and is converted where that matters.
class Lowering {
public:
  Lowering(const Program &program, const Options &options, const Diagnostics &diagnostics,
           MLIRContext &context)
      : program(program), diagnostics(diagnostics),
        builder(getLocation(diagnostics.getStart(), context), &context),
        element(options.elementType == ElementType::F32 ? builder.getF32Type()
                                                        : builder.getF64Type()),
        live(program.getLiveNodes()), values(program.nodes.size()) {}

  OwningOpRef<ModuleOp> lowerProgram(StringRef name) {
    OwningOpRef<ModuleOp> module = ModuleOp::create(builder.getLoc());
    builder.setInsertionPointToEnd(module->getBody());
    auto function = func::FuncOp::create(builder, name, builder.getFunctionType({}, {}));
    if (!program.unusedOperands.empty())
      function->setAttr(algebra::unusedAttr,
                        algebra::getIndexNamesAttr(builder.getContext(), program.unusedOperands));
    function->setAttr(algebra::equationsAttr,
                      algebra::getIndexNamesAttr(builder.getContext(), program.equations));
    builder.setInsertionPointToEnd(function.addEntryBlock());

    const SmallVector<DictionaryAttr> argumentAttrs = addArguments(function.front());
    multiplySizes();
    lowerScope(nullptr);
    SmallVector<Value> results;
    SmallVector<DictionaryAttr> resultAttrs;
    for (const Operand &operand : program.operands)
      if (operand.output) {
        moveTo(operand.output->range);
        results.push_back(store(operand.output, operand.shape));
        resultAttrs.push_back(getAttributes(builder, operand));
      }
    func::ReturnOp::create(builder, function.getLoc(), results);

    function.setType(builder.getFunctionType(function.front().getArgumentTypes(),
                                             ValueRange(results).getTypes()));
    function.setAllArgAttrs(argumentAttrs);
    function.setAllResultAttrs(resultAttrs);
    return module;
  }

private:
  Location getLocation(SMRange range, MLIRContext &context) const {
    const auto [file, line, column] = diagnostics.getPosition(range.Start);
    return FileLineColLoc::get(&context, file, line, column);
  }

  void moveTo(SMRange range) { builder.setLoc(getLocation(range, *builder.getContext())); }

  Type getArrayType(ArrayRef<Extent> extents) const {
    if (extents.empty())
      return element;
    SmallVector<int64_t> shape;
    for (const Extent &extent : extents)
      shape.push_back(extent.isRuntime ? ShapedType::kDynamic : extent.value);
    return RankedTensorType::get(shape, element);
  }

  /// As the matrix ops would type a result of this shape.
  Type getType(const Shape &shape) const {
    if (shape.rank() == 0 || shape.rank() > 2)
      return getArrayType(shape.extents);
    if (shape.columnCount().isOne())
      return getArrayType(shape.rowCount());
    return getMatrixType(shape);
  }

  Type getMatrixType(const Shape &shape) const {
    return getArrayType({shape.rowCount(), shape.columnCount()});
  }

  SmallVector<Value> getSizes(ArrayRef<Extent> extents) const {
    SmallVector<Value> result;
    for (const Extent &extent : extents)
      if (extent.isRuntime)
        result.push_back(sizes.lookup(extent.name));
    return result;
  }

  SmallVector<DictionaryAttr> addArguments(Block &body) {
    SmallVector<DictionaryAttr> attributes;
    for (const Extent &size : program.runtimeSizes) {
      sizes[size.name] = body.addArgument(builder.getIndexType(), builder.getLoc());
      attributes.push_back(builder.getDictionaryAttr(
          {builder.getNamedAttr(algebra::nameAttr, builder.getStringAttr(size.name)),
           builder.getNamedAttr(algebra::estimateAttr, builder.getI64IntegerAttr(size.value))}));
    }
    for (const Operand &operand : program.operands)
      if (operand.input) {
        moveTo(operand.range);
        const Value argument =
            body.addArgument(getArrayType(getStoredExtents(operand)), builder.getLoc());
        values[operand.input->id] = assume(unpack(argument, operand), operand.facts);
        attributes.push_back(getAttributes(builder, operand));
      }
    return attributes;
  }

  Value unpack(Value argument, const Operand &operand) {
    switch (getStorage(operand)) {
    case Storage::Diagonal:
      return algebra::DiagonalMatrixOp::create(builder, getMatrixType(operand.shape), argument);
    case Storage::Bands:
      return algebra::BandMatrixOp::create(builder, getMatrixType(operand.shape), argument,
                                           *operand.facts.lower, *operand.facts.upper);
    default:
      return load(argument, operand.shape);
    }
  }

  /// Operands and the variables of loops hold a row vector as a column.
  Value load(Value stored, const Shape &shape) {
    return shape.isRow ? algebra::TransposeOp::create(builder, stored) : stored;
  }

  Value store(const Node *node, const Shape &shape) {
    const Value value = values[node->id];
    return convert(shape.isRow ? transpose(value) : value, getArrayType(shape.extents));
  }

  Value assume(Value value, const Facts &facts) {
    if (facts.empty())
      return value;
    algebra::Property flags = algebra::Property::None;
    for (const std::string &flag : facts.flags)
      flags |= *algebra::symbolizeProperty(flag);
    return algebra::AssumeOp::create(
        builder, value.getType(), value,
        algebra::PropertiesAttr::get(builder.getContext(), flags, facts.lower, facts.upper));
  }

  Value transpose(Value value) {
    return isa<TensorType>(value.getType()) ? builder.createOrFold<algebra::TransposeOp>(value)
                                            : value;
  }

  Value scale(Value factor, Value value) {
    return algebra::ScaleOp::create(builder, value.getType(), factor, value);
  }

  Value invert(Value value) { return algebra::InverseOp::create(builder, value.getType(), value); }

  Value createUnitMatrix() {
    return algebra::IdentityOp::create(builder, getMatrixType({}), ValueRange());
  }

  Value convert(Value value, Type type) {
    if (value.getType() == type)
      return value;
    if (value.getType() == element)
      return convert(scale(value, createUnitMatrix()), type);
    return algebra::ProductOp::create(builder, type, ValueRange(value));
  }

  Value getAs(const Node *node, Type type) { return convert(values[node->id], type); }
  Value getAsMatrix(const Node *node) { return getAs(node, getMatrixType(node->shape)); }

  Value getAsTensor(const Node *node) {
    const Value value = values[node->id];
    return value.getType() == element ? getAsMatrix(node) : value;
  }

  /// The inputs of an op whose operands and result share a type.
  SmallVector<Value> getAlike(const Node &node) {
    const Type first = values[node.inputs.front()->id].getType();
    const bool agree = llvm::all_of(
        node.inputs, [&](const Node *input) { return values[input->id].getType() == first; });
    return llvm::map_to_vector(node.inputs, [&](const Node *input) {
      return getAs(input, agree ? first : getType(node.shape));
    });
  }

  Value lowerElementwise(const Node &node, const algebra::Function &function) {
    return algebra::ElementwiseOp::create(builder, function, getAlike(node));
  }

  Value lowerRecast(const Node &node) {
    const Node &input = *node.inputs.front();
    const Value value = values[input.id];
    return input.shape.conformsTo(node.shape) ? value : transpose(value);
  }

  /// The dialect has no constant tensors, so this is a broadcast of the 1 x 1 identity.
  Value lowerOnes(const Shape &shape) {
    algebra::IndexNames names;
    for (size_t i = 0; i < shape.rank(); ++i)
      names.push_back("i" + std::to_string(i));
    const Value ones =
        algebra::EinsumOp::create(builder, getArrayType(shape.extents), createUnitMatrix(),
                                  algebra::IndexNames{"p", "q"}, names, getSizes(shape.extents));
    return shape.isRow ? transpose(ones) : ones;
  }

  Value lowerZero(const Shape &shape) {
    const std::vector<Extent> extents =
        shape.isRow ? std::vector{shape.rowCount(), shape.columnCount()} : shape.extents;
    return algebra::ZeroOp::create(builder, getArrayType(extents), getSizes(extents));
  }

  Value lowerEinsum(const Node &node) {
    SmallVector<Value> inputs;
    SmallVector<algebra::IndexNames> indices;
    std::set<std::string> read;
    for (const auto &[input, names] : llvm::zip(node.inputs, node.indices)) {
      inputs.push_back(getAs(input, getArrayType(input->shape.extents)));
      indices.emplace_back(names.begin(), names.end());
      read.insert(names.begin(), names.end());
    }
    const algebra::IndexNames result(node.indices.back().begin(), node.indices.back().end());
    std::vector<Extent> broadcast;
    for (const auto &[name, extent] : llvm::zip_equal(result, node.shape.extents))
      if (!read.contains(name))
        broadcast.push_back(extent);
    return algebra::EinsumOp::create(builder, getArrayType(node.shape.extents), inputs, indices,
                                     result, getSizes(broadcast));
  }

  Value lowerFit(const Node &node) {
    SmallVector<Value> inputs = llvm::map_to_vector(node.inputs, [&](const Node *input) {
      return getAs(input, getArrayType(input->shape.extents));
    });
    SmallVector<Attribute> indices;
    for (const IndexList &names : node.indices)
      indices.push_back(algebra::getIndexNamesAttr(builder.getContext(), names));
    const Value square = inputs.pop_back_val();
    const Value norm = inputs.pop_back_val();
    return algebra::FitOp::create(builder, element, inputs, norm, square,
                                  builder.getArrayAttr(indices));
  }

  /// Computes the products of run-time sizes, each once and where every loop can see it.
  void multiplySizes() {
    for (const Node *node : live)
      for (const Extent &extent : node->shape.extents) {
        if (!extent.isRuntime || sizes.contains(extent.name))
          continue;
        Value product;
        for (const std::string &name : extent.getFactors()) {
          const Value factor = sizes.contains(name)
                                   ? sizes.lookup(name)
                                   : arith::ConstantIndexOp::create(builder, std::stoll(name));
          product = product ? arith::MulIOp::create(builder, product, factor) : factor;
        }
        sizes[extent.name] = product;
      }
  }

  void lowerScope(const Loop *scope) {
    for (const Node *node : live)
      if (node->scope == scope) {
        moveTo(node->range);
        values[node->id] = lowerNode(*node);
      }
  }

  bool isLive(const Node *node) const {
    return node && std::ranges::binary_search(live, node->id, {}, &Node::id);
  }

  /// A variable that is written before it is read starts from zeros, which are never made.
  Value lowerInitial(const Loop::Variable &variable) {
    const Shape &shape = variable.next->shape;
    if (isLive(variable.initial) && variable.initial->shape.conformsTo(shape))
      return store(variable.initial, shape);
    if (shape.rank() == 0)
      return arith::ConstantOp::create(builder, builder.getZeroAttr(element));
    return lowerZero({shape.extents});
  }

  void lowerRepeat(const Node &node) {
    std::vector<Loop::Variable> variables;
    SmallVector<Value> initial;
    SmallVector<StringRef> names;
    for (const Loop::Variable &variable : node.loop->variables)
      if (isLive(variable.current) || isLive(variable.final)) {
        variables.push_back(variable);
        initial.push_back(lowerInitial(variable));
        names.push_back(variable.name);
      }
    const Extent &count = node.loop->count;
    auto loop = algebra::RepeatOp::create(
        builder,
        count.isRuntime ? sizes.lookup(count.name)
                        : arith::ConstantIndexOp::create(builder, count.value),
        initial, names);
    const SmallVector<algebra::RepeatOp::Variable> lowered = loop.getVariables();

    builder.setInsertionPoint(loop.getYield());
    for (const auto &[variable, ends] : llvm::zip_equal(variables, lowered))
      if (isLive(variable.current))
        values[variable.current->id] = load(ends.current, variable.next->shape);
    lowerScope(node.loop);
    for (const auto &[variable, ends] : llvm::zip_equal(variables, lowered))
      ends.next->set(store(variable.next, variable.next->shape));
    if (!node.inputs.empty())
      loop.setUntil(values[node.inputs.front()->id].getDefiningOp<algebra::UntilOp>());

    builder.setInsertionPointAfter(loop.getOperation());
    for (const auto &[variable, ends] : llvm::zip_equal(variables, lowered))
      if (isLive(variable.final))
        values[variable.final->id] = load(ends.final, variable.final->shape);
  }

  Value lowerUntil(const Node &node) {
    const SmallVector<Value> sides =
        llvm::map_to_vector(node.inputs, [&](const Node *side) { return getAs(side, element); });
    SmallVector<Attribute> strict;
    for (const ArrayRef<bool> clause : node.strict)
      strict.push_back(builder.getDenseBoolArrayAttr(clause));
    return algebra::UntilOp::create(builder, builder.getI1Type(), node.name, sides,
                                    builder.getArrayAttr(strict));
  }

  Value lowerControl(const Node &node) {
    switch (node.kind) {
    case Kind::Until:
      return lowerUntil(node);
    case Kind::Show:
      algebra::ShowOp::create(builder, node.name, getAs(node.inputs.front(), element));
      return {};
    case Kind::Repeat:
      lowerRepeat(node);
      return {};
    default:
      llvm_unreachable("unknown kind of node");
    }
  }

  Value lowerTensorNode(const Node &node) {
    const std::vector<Extent> &extents = node.shape.extents;
    switch (node.kind) {
    case Kind::Maximum: {
      if (node.inputs.back()->shape.rank() > 0)
        return lowerElementwise(node, algebra::Function::Max);
      const Value bound = getAs(node.inputs.back(), element);
      const Value input = values[node.inputs.front()->id];
      return algebra::ElementwiseOp::create(builder, algebra::Function::Max,
                                            ValueRange{input, bound});
    }
    case Kind::Unfold:
    case Kind::Fold:
      return load(algebra::ReshapeOp::create(builder, getArrayType(extents),
                                             getAsTensor(node.inputs.front()), getSizes(extents)),
                  node.shape);
    case Kind::LeadingVectors: {
      const Node *input = node.inputs.front();
      return algebra::LeadingVectorsOp::create(builder, getArrayType(extents),
                                               getAs(input, getArrayType(input->shape.extents)),
                                               node.mode, /*gram=*/nullptr);
    }
    case Kind::ColumnNorms: {
      const Node *input = node.inputs.front();
      return algebra::ColumnNormsOp::create(builder, getArrayType(extents),
                                            getAs(input, getArrayType(input->shape.extents)),
                                            node.mode);
    }
    case Kind::Fit:
      return lowerFit(node);
    default:
      return lowerControl(node);
    }
  }

  Value lowerNode(const Node &node) {
    using namespace algebra;
    const Node *first = node.inputs.empty() ? nullptr : node.inputs.front();
    switch (node.kind) {
    case Kind::Input:
    case Kind::Current:
    case Kind::Final:
      return values[node.id];
    case Kind::Number:
      return arith::ConstantOp::create(builder, builder.getFloatAttr(element, node.number));
    case Kind::Size:
      return arith::SIToFPOp::create(
          builder, element,
          arith::IndexCastOp::create(builder, builder.getI64Type(), sizes.lookup(node.name)));
    case Kind::Identity:
      return IdentityOp::create(builder, getMatrixType(node.shape), getSizes(node.shape.extents));
    case Kind::Zero:
      return lowerZero(node.shape);
    case Kind::Ones:
      return lowerOnes(node.shape);
    case Kind::Recast:
      return lowerRecast(node);
    case Kind::Assume:
      return assume(node.shape.isRow ? values[first->id]
                                     : getAs(first, getArrayType(node.shape.extents)),
                    node.facts);
    case Kind::Dense:
      return DenseOp::create(builder, getType(node.shape), getAs(first, getType(node.shape)));
    case Kind::Sum:
      return SumOp::create(builder, getAlike(node));
    case Kind::Scale:
      return scale(getAs(first, element), values[node.inputs.back()->id]);
    case Kind::Product:
      return ProductOp::create(builder,
                               ValueRange(llvm::map_to_vector(node.inputs, [&](const Node *input) {
                                 return getAsTensor(input);
                               })));
    case Kind::Transpose:
      return transpose(values[first->id]);
    case Kind::Inverse:
      return invert(node.shape.actsAsScalar() ? getAs(first, element) : values[first->id]);
    case Kind::Pseudoinverse:
      return PseudoinverseOp::create(builder, getAsTensor(first));
    case Kind::Diagonal:
      return DiagonalOp::create(builder, getType(node.shape), getAsMatrix(first));
    case Kind::DiagonalMatrix:
      return DiagonalMatrixOp::create(builder, getMatrixType(node.shape),
                                      getAs(first, getType(first->shape)));
    case Kind::Trace:
      return TraceOp::create(builder, element, getAsMatrix(first));
    case Kind::DetSign:
      return DetSignOp::create(builder, element, getAsMatrix(first));
    case Kind::Logdet:
      return LogdetOp::create(builder, element, getAsMatrix(first));
    case Kind::Norm:
      return NormOp::create(builder, element, getAsTensor(first));
    case Kind::Multiply:
      return lowerElementwise(node, Function::Multiply);
    case Kind::Divide:
      return lowerElementwise(node, Function::Divide);
    case Kind::Sqrt:
      return lowerElementwise(node, Function::Sqrt);
    case Kind::Abs:
      return lowerElementwise(node, Function::Abs);
    case Kind::Einsum:
      return lowerEinsum(node);
    default:
      return lowerTensorNode(node);
    }
  }

  const Program &program;
  const Diagnostics &diagnostics;
  ImplicitLocOpBuilder builder;
  Type element;
  const std::vector<const Node *> live;
  /// By node.
  std::vector<Value> values;
  llvm::StringMap<Value> sizes;
};

} // namespace

OwningOpRef<ModuleOp> lower(const Program &program, const Options &options,
                            const Diagnostics &diagnostics, MLIRContext &context) {
  context.loadDialect<algebra::AlgebraDialect, arith::ArithDialect, func::FuncDialect>();
  return Lowering(program, options, diagnostics, context).lowerProgram(options.functionName);
}

} // namespace texc::frontend
