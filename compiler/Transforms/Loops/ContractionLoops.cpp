// The loops of `kernel.loops` and `kernel.loop_gemm`.
#include "compiler/Transforms/Loops/Kernels.h"

#include "llvm/ADT/StringMap.h"

using namespace mlir;

namespace texc::loops {
namespace {

using algebra::getIndexNames;
using algebra::IndexNames;
using kernel::IndexedArray;
using IndexRange = ArrayRef<std::string>;
using Guard = OpBuilder::InsertionGuard;

/// The operands and the counters of a kernel in index notation.
class IndexedLoops {
protected:
  template <class Op>
  IndexedLoops(NestBuilder &b, Op op)
      : b(b), alpha(op.getAlpha()), beta(op.getBeta()),
        inputs(kernel::getIndexedArrays(op.getInputs(), op.getInputIndices())) {
    if (!op.getOutputs().empty())
      output = kernel::getIndexedArrays(op.getOutputs(), op.getOutputIndices()).front();
    addExtents(output);
    for (const IndexedArray &input : inputs)
      addExtents(input);
  }

  bool isSummed(const std::string &index) const {
    return !llvm::is_contained(output.indices, index);
  }

  Value getExtent(IndexRange indices) {
    return b.product(
        llvm::map_to_vector(indices, [&](StringRef index) { return extents.at(index); }));
  }
  std::optional<int64_t> getFixedExtent(IndexRange indices) {
    return getConstantIntValue(getExtent(indices));
  }

  /// Opens a loop over each of `indices`; threads share the first if `parallel`.
  void open(IndexRange indices, bool parallel = false) {
    for (const std::string &index : indices)
      counters[index] = b.openRange(index, extents.at(index), std::exchange(parallel, false));
  }

  /// An index that has had no loop is 0.
  SmallVector<Value> getSubscripts(IndexRange indices) {
    return llvm::map_to_vector(indices, [&](StringRef index) {
      return counters.contains(index) ? counters.at(index) : b.index(0);
    });
  }

  NestBuilder &b;
  Value alpha;
  Value beta;
  SmallVector<IndexedArray> inputs;
  /// Without a value if the result is a scalar.
  IndexedArray output;
  llvm::StringMap<Value> counters;

private:
  void addExtents(const IndexedArray &array) {
    for (auto [dimension, index] : llvm::enumerate(array.indices))
      extents.try_emplace(index, b.extent(array.value, dimension));
  }

  llvm::StringMap<Value> extents;
};

class PlainLoops : IndexedLoops {
public:
  PlainLoops(NestBuilder &b, kernel::LoopsOp op)
      : IndexedLoops(b, op), type(alpha.getType()), isParallel(op.getParallel()) {
    for (const std::string &index : getIndexNames(op.getOrder()))
      (isSummed(index) ? summed : summed.empty() ? outer : inner).push_back(index);
    b.setWork(getExtent(getIndexNames(op.getOrder())));
    isParallel &= b.mayUseThreads();
  }

  void build() {
    constexpr int64_t mostLocalSums = 256;
    if (b.isForGpu)
      return buildGrid();
    if (!output.value)
      return b.yield(timesAlpha(summed.empty() ? multiplyInputs() : sum()));
    open(outer, isParallel);
    if (summed.empty())
      store(multiplyInputs());
    else if (inner.empty())
      store(sum());
    else if (const int64_t count = getFixedExtent(inner).value_or(0);
             count > 0 && count <= mostLocalSums)
      sumLocally();
    else
      sumInPlace();
  }

private:
  Value load(const IndexedArray &array) {
    return b.load(array.value, getSubscripts(array.indices));
  }

  /// Null if there are none.
  Value multiplyInputs() {
    Value product;
    for (const IndexedArray &input : inputs)
      product = b.times(product, load(input));
    return product;
  }

  Value timesAlpha(Value value) {
    if (value && isConstant(alpha, -1))
      return arith::NegFOp::create(b, value);
    return value && isConstant(alpha, 1) ? value : b.times(alpha, value);
  }

  /// beta times the output's element, for a beta that is not the constant 0.
  Value scaleOutput() {
    if (beta.getDefiningOp<arith::ConstantOp>())
      return b.times(beta, load(output));
    return nest::ScaledOp::create(b, type, beta, load(output));
  }

  void assign(Value value) {
    memref::StoreOp::create(b, value, output.value, getSubscripts(output.indices));
  }

  void addToOutput(Value value) {
    nest::AddOp::create(b, timesAlpha(value), output.value, getSubscripts(output.indices));
  }

  /// output = alpha * value + beta * output
  void store(Value value) {
    if (isConstant(beta, 1))
      return addToOutput(value);
    const Value scaled = timesAlpha(value);
    assign(isConstant(beta, 0) ? scaled : arith::AddFOp::create(b, scaled, scaleOutput()));
  }

  /// Whether a sum over `indices` may have too many terms to be added up in a narrow type.
  bool isLong(IndexRange indices) {
    constexpr int64_t mostTerms = 256;
    return isNarrow(type) && getFixedExtent(indices).value_or(mostTerms + 1) > mostTerms;
  }

  Value sumOver(nest::Summation summation, const std::string &index, function_ref<Value()> term) {
    return b.sum(summation, index, getExtent(index), [&](Value counter) {
      counters[index] = counter;
      return term();
    });
  }

  /// The sum of the product over `indices`, in f64 if it is long.
  Value accumulate(StringRef name, IndexRange indices) {
    constexpr int64_t shortestVectorized = 32;
    const bool isVectorized =
        getFixedExtent(indices.back()).value_or(shortestVectorized) >= shortestVectorized;
    const IndexRange plain = indices.drop_back(isVectorized ? 1 : 0);
    const Value total = b.local(name, {}, isLong(plain) ? b.getF64Type() : type);
    {
      const Guard guard(b);
      open(plain);
      const auto term = [&] { return multiplyInputs(); };
      nest::AddOp::create(
          b, isVectorized ? sumOver(nest::Summation::Lanes, indices.back(), term) : term(), total,
          ValueRange());
    }
    return b.load(total);
  }

  /// Threads share the sum if there is no loop around it for them.
  Value sum() {
    if (!isParallel || !outer.empty())
      return b.narrow(accumulate("sum", summed), type);
    const Value total = sumOver(nest::Summation::Threads, summed.front(), [&] {
      return summed.size() == 1 ? multiplyInputs()
                                : accumulate("part", IndexRange(summed).drop_front());
    });
    return b.narrow(named("sum", total), type);
  }

  /// Sums into a local array, which a compiler can keep in vector registers.
  void sumLocally() {
    const auto shape = llvm::map_to_vector(
        inner, [&](const std::string &index) { return *getFixedExtent(index); });
    const Value sums = b.local("sums", shape, type);
    const Value carry =
        isLong(summed) ? nest::CarryOp::create(b, b.getType<nest::CarryType>(), sums) : Value();
    {
      const Guard guard(b);
      open(summed);
      if (carry)
        b.setInsertionPoint(nest::FlushOp::create(b, carry, sums, /*last=*/false));
      open(inner);
      nest::AddOp::create(b, multiplyInputs(), sums, getSubscripts(inner));
    }
    if (carry)
      nest::FlushOp::create(b, carry, sums, /*last=*/true);
    open(inner);
    store(b.load(sums, getSubscripts(inner)));
  }

  /// The sum of the product over `indices`. Neighbouring threads take neighbouring terms if the
  /// innermost loop is a summed one, and otherwise neighbouring sums.
  Value sumOnGpu(IndexRange indices) {
    if (indices.empty())
      return multiplyInputs();
    return b.share(kernel::FoldKind::Add, inner.empty(), indices.front(),
                   getExtent(indices.front()), [&](Value counter) {
                     counters[indices.front()] = counter;
                     return sumOnGpu(indices.drop_front());
                   });
  }

  void buildGrid() {
    const IndexNames free(llvm::to_vector(llvm::concat<std::string>(outer, inner)));
    const auto counts =
        llvm::map_to_vector(free, [&](const std::string &index) { return getExtent(index); });
    for (auto [index, counter] : llvm::zip_equal(free, b.openGrid(free, counts)))
      counters[index] = counter;
    const Value value = sumOnGpu(summed);
    if (output.value)
      store(value);
    else
      b.yield(timesAlpha(value));
  }

  void sumInPlace() {
    if (!isConstant(beta, 1)) {
      const Guard guard(b);
      open(inner);
      assign(isConstant(beta, 0) ? b.real(type, 0) : scaleOutput());
    }
    open(summed);
    open(inner);
    addToOutput(multiplyInputs());
  }

  Type type;
  bool isParallel;
  /// The loops over the output's indices around the summed ones, and those within them.
  IndexNames outer;
  IndexNames summed;
  IndexNames inner;
};

class GemmLoops : IndexedLoops {
public:
  GemmLoops(NestBuilder &b, kernel::LoopGemmOp op)
      : IndexedLoops(b, op), isBatched(op.getBatched()), m(getIndexNames(op.getM())),
        n(getIndexNames(op.getN())), k(getIndexNames(op.getK())) {
    for (const std::string &index : getIndexNames(op.getLoops()))
      (isSummed(index) ? summed : free).push_back(index);
    // A GEMV has its matrix on the left.
    if (m.empty()) {
      std::swap(m, n);
      std::swap(inputs[0], inputs[1]);
    }
  }

  void build() {
    const size_t rank = n.empty() ? 1 : 2;
    declareWork();
    open(free, isBatched);
    const kernel::Operand c = slice(output, ArrayRef<IndexRange>({m, n}).take_front(rank));
    // If there may be no call at all, none can be left to apply beta.
    if (!summed.empty() && !isConstant(beta, 1) && getFixedExtent(summed).value_or(0) == 0) {
      nest::RescaleOp::create(b, beta, c.value);
      beta = b.real(beta.getType(), 1);
    }
    open(summed);
    const SmallVector<kernel::Operand> operands{
        {alpha},
        slice(inputs[0], {m, k}),
        slice(inputs[1], ArrayRef<IndexRange>({k, n}).take_front(rank)),
        {applyBetaOnce()}};
    if (rank == 1)
      kernel::GemvOp::create(b, operands, c, kernel::Step());
    else
      kernel::GemmOp::create(b, operands, c, kernel::Step());
  }

private:
  /// A call takes about as long as a simple map of 256 elements, and does several multiply-adds
  /// in the time of one.
  void declareWork() {
    constexpr int64_t workOfCall = 256;
    const Value turns = b.product({getExtent(m), getExtent(n), getExtent(k)});
    const Value work = n.empty() ? turns : b.createOrFold<arith::DivSIOp>(turns, b.index(4));
    b.setWork(b.product({getExtent(free), getExtent(summed), b.add(work, b.index(workOfCall))}));
  }

  /// The calls' beta, of which only the first to reach an element may scale it.
  Value applyBetaOnce() {
    if (summed.empty() || isConstant(beta, 1))
      return beta;
    Value isFirst;
    for (const Value counter : getSubscripts(summed)) {
      const Value starts = b.compare(arith::CmpIPredicate::eq, counter, b.index(0));
      isFirst = isFirst ? arith::AndIOp::create(b, isFirst, starts) : starts;
    }
    return arith::SelectOp::create(b, isFirst, beta, b.real(beta.getType(), 1));
  }

  /// The vector or matrix at the counters, with each of `groups` fused into one dimension.
  kernel::Operand slice(const IndexedArray &array, ArrayRef<IndexRange> groups) {
    if (array.indices.size() == groups.size() &&
        llvm::all_of(groups, [](IndexRange group) { return group.size() == 1; }))
      return {array.value, {.transposed = array.indices.front() != groups.front().front()}};

    const auto getStride = [&](size_t dimension) { return b.stride(array.value, dimension); };
    Value offset = b.index(0);
    for (auto [dimension, subscript] : llvm::enumerate(getSubscripts(array.indices)))
      offset = b.advance(offset, getStride(dimension), subscript);
    SmallVector<Value> sizes;
    SmallVector<Value> strides;
    for (const IndexRange group : groups) {
      sizes.push_back(getExtent(group));
      strides.push_back(getStride(
          group.empty() ? 0 : llvm::find(array.indices, group.front()) - array.indices.begin()));
    }
    return {b.view(array.value, offset, sizes, strides)};
  }

  bool isBatched;
  IndexNames m;
  IndexNames n;
  IndexNames k;
  IndexNames free;
  IndexNames summed;
};

} // namespace

void buildLoops(NestBuilder &b, kernel::LoopsOp op) { PlainLoops(b, op).build(); }

void buildLoops(NestBuilder &b, kernel::LoopGemmOp op) { GemmLoops(b, op).build(); }

} // namespace texc::loops
