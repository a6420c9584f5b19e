// The loops of a `kernel.fused`. One index goes in runs. A fold or a function such as `exp` leaves
// its values for a run in a local array, and all other work is done in the loops that read those.
#include "compiler/Analysis/Names.h"
#include "compiler/Transforms/Loops/FusedSchedule.h"
#include "compiler/Transforms/Loops/FusedScope.h"
#include "compiler/Transforms/Loops/Kernels.h"
#include "dialects/Algebra/Vectorised.h"
#include "dialects/Kernel/Strides.h"

#include <cmath>

using namespace mlir;
using texc::algebra::getIndexNames;
using texc::kernel::FoldKind;
using texc::kernel::FoldOp;

namespace texc::loops {
namespace {

using Guard = OpBuilder::InsertionGuard;
using Names = ArrayRef<std::string>;

/// Threads need about so many to get equal shares.
constexpr double fewestRuns = 8;

/// The elements of an input for one run, with the lanes fastest and then `indices`.
struct Panel {
  Value array;
  IndexNames indices;
};

struct Run {
  /// Empty outside any run.
  std::string index;
  Value first;
  Value count;
  /// A bound on the count.
  int64_t length = 0;
  /// The position in the run, within a loop over it.
  Value lane;
  /// As in the schedule, with its extent.
  std::string within = {};
  int64_t width = 1;

  int64_t getLanes() const { return length * width; }
};

struct Scope : FusedScope {
  /// By the values of the kernel's body: the arrays that hold them for the run.
  DenseMap<Value, Value> arrays;
  DenseMap<Value, Panel> panels;
  DenseSet<Value> staged;
  Run run;
  /// Whether threads may share the next loop.
  bool isParallel = false;
  /// The elements whose next panels the next loop is to fetch.
  ArrayRef<Value> fetched;
};

class FusedLoops {
public:
  FusedLoops(NestBuilder &b, kernel::FusedOp op, const analysis::ExtentAnalysis &analysis)
      : b(b), op(op), scheduler(op, analysis), type(op.getYielded().getType()) {
    for (auto [array, names] : llvm::zip_equal(op.getOperands(), getIndexLists(op)))
      for (auto [dimension, name] : llvm::enumerate(names))
        extents.try_emplace(name, b.extent(array, dimension));
  }

  void build() {
    const Value term = op.getYielded();
    const IndexNames all =
        op.getOutputs().empty() ? IndexNames() : getIndexNames(op.getOutputIndices()[0]);
    const IndexNames indices = llvm::filter_to_vector(
        all, [&](StringRef name) { return !isOneInteger(extents.at(name)); });
    const Schedule schedule = scheduler.choose(indices, term, /*isStored=*/true);
    Scope scope;
    scope.isParallel = declareWork(indices, schedule.cost);
    if (op.getOutputs().empty())
      return b.yield(compute(term, scope));
    Names others = schedule.others;
    if (schedule.lanes.empty() || !schedule.runsFirst)
      open(std::exchange(others, {}), scope);
    const auto [begin, end] = openShares(schedule, others, scope);
    if (!schedule.lanes.empty()) {
      const int64_t length = chooseLength(schedule, scope);
      const Value runs = countRuns(schedule.lanes, length);
      openRun(schedule, length,
              isOneInteger(runs) ? b.index(0)
                                 : b.openRange("run", runs, std::exchange(scope.isParallel, false)),
              scope);
      if (begin)
        scope.counters[others.back()] = b.openLoop(others.back(), begin, end);
      open(others.drop_back(begin ? 1 : 0), scope);
      stage(term, scope);
      openLanes(scope);
    }
    const Value value = compute(term, scope);
    memref::StoreOp::create(b, value, op.getOutputs().front(), scope.getSubscripts(b, all));
  }

private:
  Value getExtent(Names indices) {
    return b.product(
        llvm::map_to_vector(indices, [&](StringRef index) { return extents.at(index); }));
  }

  /// Returns whether threads may be repaid.
  bool declareWork(IndexNames indices, double cost) {
    constexpr double costOfSimpleElement = 0.5;
    indices.append(scheduler.findBusiestLoops(op.getYielded()));
    // A power of two, so that estimates which differ a little give the same code.
    const double weight = std::exp2(std::round(
        std::log2(std::max(cost / costOfSimpleElement / scheduler.count(indices), 1.0))));
    b.setWork(b.multiply(b.index(static_cast<int64_t>(weight)), getExtent(indices)));
    return b.mayUseThreads();
  }

  /// The first index is the innermost.
  void open(Names indices, Scope &scope) {
    for (const std::string &index : llvm::reverse(indices)) {
      scope.counters[index] =
          b.openRange(index, extents.at(index), std::exchange(scope.isParallel, false));
      for (const Value element : std::exchange(scope.fetched, {}))
        fetchPanel(cast<BlockArgument>(element), index, scope);
      if (scope.run.length > 0 && !scope.run.lane)
        fetchColumns(index, scope);
    }
  }

  /// The hardware follows a few streams, but not a loop that reads one run of each of many columns.
  void fetchColumns(const std::string &index, Scope scope) {
    constexpr double fewestColumns = 32;
    constexpr int64_t elementsAhead = 1024;
    const Run &run = scope.run;
    scope.counters[run.index] = run.first;
    const auto isOpen = [&](StringRef name) {
      return scope.counters.contains(name) || isOneInteger(extents.at(name));
    };
    for (auto [position, array, names] : llvm::enumerate(op.getOperands(), getIndexLists(op))) {
      const bool isPacked = position < op.getInputs().size() &&
                            scope.panels.contains(op.getBody()->getArgument(position));
      if (names.size() < 2 || names[0] != run.index || names[1] != index || isPacked ||
          !scheduler.isFar(array) || scheduler.count(index) < fewestColumns ||
          !llvm::all_of(names, isOpen) ||
          (kernel::isContiguous(array) && scheduler.count(run.index) <= run.length))
        continue;
      const Value ahead = b.multiply(b.index(elementsAhead / run.length), b.stride(array, 1));
      nest::FetchOp::create(b, ahead, run.count, array, scope.getSubscripts(b, names));
    }
  }

  /// Each turn of the loop over `index` fetches as much of the next panel as a line of it has.
  void fetchPanel(BlockArgument element, StringRef index, Scope scope) {
    const Guard guard(b);
    const Value input = op.getInputs()[element.getArgNumber()];
    const IndexNames indices = getIndexNames(op.getInputIndices()[element.getArgNumber()]);
    const std::string &across = scope.panels.at(element).indices.front();
    const Value turn = scope.counters.at(index);
    const Value length = b.index(scope.run.length);
    if (extents.at(index) != extents.at(across) || !getConstantIntValue(extents.at(across)))
      b.openIf(b.compare(arith::CmpIPredicate::slt, turn, extents.at(across)));
    const unsigned dimension = llvm::find(indices, scope.run.index) - indices.begin();
    scope.counters[scope.run.index] = scope.run.first;
    scope.counters[across] = dimension == 0 ? turn : b.index(0);
    const Value ahead =
        dimension == 0 ? length : b.multiply(length, b.add(b.stride(input, dimension), turn));
    nest::FetchOp::create(b, ahead, length, input, scope.getSubscripts(b, indices));
  }

  /// Where the runs are too few for the threads, those share the slowest of the loops `inside` a
  /// run. Returns the bounds of one share, or nulls.
  std::pair<Value, Value> openShares(const Schedule &schedule, Names inside, Scope &scope) {
    constexpr int64_t shareLength = 256;
    if (!scope.isParallel || inside.empty() ||
        scheduler.count(schedule.lanes) >= fewestRuns * static_cast<double>(schedule.runLength) ||
        scheduler.count(inside.back()) < 2 * fewestRuns * shareLength)
      return {};
    scope.isParallel = false;
    const Value share = b.openRange("share", countRuns(inside.back(), shareLength), true);
    const Value begin = named("begin", b.multiply(b.index(shareLength), share));
    return {begin, named("end", arith::MinSIOp::create(b, b.add(begin, b.index(shareLength)),
                                                       extents.at(inside.back())))};
  }

  /// 0 stands for one run of the whole extent.
  int64_t chooseLength(const Schedule &schedule, const Scope &scope) {
    constexpr int64_t shortest = 32;
    if (!schedule.hasStages && !schedule.runsFirst && !scope.isParallel)
      return 0;
    int64_t length = schedule.runLength;
    while (scope.isParallel && length > shortest &&
           scheduler.count(schedule.lanes) < fewestRuns * static_cast<double>(length))
      length /= 2;
    const int64_t extent = getConstantIntValue(extents.at(schedule.lanes)).value_or(length);
    return std::clamp<int64_t>(extent, 1, length);
  }

  Value countRuns(StringRef index, int64_t length) {
    return length == 0 ? b.index(1)
                       : b.createOrFold<arith::DivSIOp>(
                             b.add(extents.at(index), b.index(length - 1)), b.index(length));
  }

  void openRun(const Schedule &schedule, int64_t length, Value number, Scope &scope) {
    const Value extent = extents.at(schedule.lanes);
    const std::optional<int64_t> fixed = getConstantIntValue(extent);
    Run &run = scope.run = {schedule.lanes, b.index(0), extent, length, {}};
    if (!schedule.within.empty()) {
      run.within = schedule.within;
      run.width = *getConstantIntValue(extents.at(run.within));
    }
    if (!isZeroInteger(number)) {
      run.first = named("first", b.multiply(b.index(length), number));
      const Value left = arith::SubIOp::create(b, extent, run.first);
      if (fixed && *fixed % length == 0)
        run.count = b.index(length);
      else if (schedule.isInRegisters)
        run.count = b.open(nest::RunOp::create(b, left, length), {"count"}).front();
      else
        run.count = named("count", arith::MinSIOp::create(b, left, b.index(length)));
    }
    scope.fetched = {};
    for (const Value element : schedule.packed)
      if (!scope.panels.contains(element))
        pack(cast<BlockArgument>(element), scope);
    if (!isZeroInteger(number))
      scope.fetched = schedule.fetched;
  }

  void openLanes(Scope &scope) {
    Run &run = scope.run;
    run.lane = b.openRange(isZeroInteger(run.first) ? run.index : "lane", run.count);
    scope.counters[run.index] = b.add(run.first, run.lane);
    scope.isParallel = false;
    if (run.within.empty())
      return;
    const Value counter = scope.counters[run.within] = b.openRange(run.within, b.index(run.width));
    run.lane = b.advance(counter, b.index(run.width), run.lane);
  }

  Value locate(const Panel &panel, const Scope &scope) {
    Value offset = scope.run.lane;
    Value stride = b.index(scope.run.length);
    for (const std::string &index : panel.indices) {
      offset = b.advance(offset, stride, scope.counters.at(index));
      stride = b.multiply(stride, extents.at(index));
    }
    return offset;
  }

  void pack(BlockArgument element, Scope &scope) {
    constexpr int64_t mostOnStack = 4096;
    Panel panel{{}, llvm::filter_to_vector(scheduler.getFreeIndices(element), [&](StringRef index) {
                  return index != scope.run.index && !scope.counters.contains(index);
                })};
    const Value size = b.multiply(b.index(scope.run.length), getExtent(panel.indices));
    const auto name = analysis::getUserName(op.getInputs()[element.getArgNumber()]);
    const std::string hint = name ? name->text + "_panel" : "panel";
    if (const int64_t fixed = getConstantIntValue(size).value_or(0);
        fixed > 0 && fixed <= mostOnStack)
      panel.array = b.local(hint, {fixed}, type, /*zeroed=*/false);
    else
      panel.array =
          named(hint, nest::ScratchOp::create(b, MemRefType::get(ShapedType::kDynamic, type), size,
                                              /*panel=*/true));
    if (!transpose(element, panel, scope)) {
      const Guard guard(b);
      Scope inner = scope;
      for (const std::string &index : llvm::reverse(panel.indices))
        inner.counters[index] = b.openRange(index, extents.at(index));
      openLanes(inner);
      const Value value = compute(element, inner);
      memref::StoreOp::create(b, value, panel.array, locate(panel, inner));
    }
    scope.panels[element] = panel;
    sharePanel(element, panel, scope);
  }

  /// Fills the panel of a matrix whose lanes are its columns, by a call of the runtime, which
  /// transposes in registers. False if it is no such matrix, or its columns are short.
  bool transpose(BlockArgument element, const Panel &panel, const Scope &scope) {
    constexpr double shortest = 8;
    const Value input = op.getInputs()[element.getArgNumber()];
    const IndexNames names = getIndexLists(op)[element.getArgNumber()];
    if (panel.indices.size() != 1 || names != IndexNames{panel.indices[0], scope.run.index} ||
        scheduler.count(panel.indices) < shortest ||
        !kernel::isColumnMajor(kernel::getViewedArray(input)))
      return false;
    const std::array sizes{scope.run.count, extents.at(names[0])};
    const std::array strides{b.stride(input, 1), b.stride(input, 0)};
    const kernel::Operand source{
        b.view(input, b.multiply(strides[0], scope.run.first), sizes, strides)};
    const kernel::Operand target{
        b.view(panel.array, b.index(0), sizes, {b.index(1), b.index(scope.run.length)})};
    kernel::CopyOp::create(b, ArrayRef(source), ArrayRef(target), kernel::Step());
    return true;
  }

  /// The panel of a matrix also serves its elements that differ in the name of the other index.
  void sharePanel(BlockArgument element, const Panel &panel, Scope &scope) {
    const auto lists = getIndexLists(op);
    const IndexNames &own = lists[element.getArgNumber()];
    if (own.size() != 2 || panel.indices.size() != 1)
      return;
    const size_t along = own[0] == scope.run.index ? 0 : 1;
    for (auto [other, input, names] :
         llvm::zip(op.getBody()->getArguments(), op.getInputs(), lists))
      if (input == op.getInputs()[element.getArgNumber()] && names[along] == own[along] &&
          names[1 - along] != own[along] && !scope.counters.contains(names[1 - along]))
        scope.panels.try_emplace(other, Panel{panel.array, {names[1 - along]}});
  }

  /// One value, at the counters of `scope`.
  Value compute(Value value, Scope &scope) {
    return scope.findOrMake(op, value, [&] { return computeAnew(value, scope); });
  }

  Value computeAnew(Value value, Scope &scope) {
    if (const Value array = scope.arrays.lookup(value))
      return b.load(array, scope.run.lane);
    if (const auto panel = scope.panels.find(value); panel != scope.panels.end())
      return b.load(panel->second.array, locate(panel->second, scope));
    if (const auto element = dyn_cast<BlockArgument>(value))
      return b.load(
          op.getInputs()[element.getArgNumber()],
          scope.getSubscripts(b, getIndexNames(op.getInputIndices()[element.getArgNumber()])));
    if (auto fold = value.getDefiningOp<FoldOp>())
      return reduce(fold, scope);
    return b.recompute(value, [&](Value operand) { return compute(operand, scope); });
  }

  /// Computes, before a loop over the run, all of `value` that the loop should not.
  void stage(Value value, Scope &scope) {
    if (value.getParentBlock() != op.getBody() || !scope.staged.insert(value).second)
      return;
    scope.isParallel = false;
    Operation *source = value.getDefiningOp();
    if (!scheduler.varies(value, scope.run.index) && !scheduler.varies(value, scope.run.within)) {
      compute(value, scope);
    } else if (auto fold = dyn_cast_if_present<FoldOp>(source)) {
      if (!scheduler.isUnrolled(fold))
        scope.arrays.insert({value, reduceLanes(fold, getIndexNames(fold.getIndices()), scope)});
    } else if (source) {
      for (const Value operand : source->getOperands())
        stage(operand, scope);
      if (const algebra::Function *function = algebra::findVectorised(source))
        scope.arrays.insert({value, apply(*function, source->getOperands(), scope)});
    }
  }

  Value apply(const algebra::Function &function, ValueRange arguments, Scope scope) {
    SmallVector<Value, 2> arrays;
    for (const size_t position : llvm::seq(arguments.size()))
      arrays.push_back(b.local(function.name + (position == 0 ? "_values" : "_others"),
                               {scope.run.getLanes()}, type, /*zeroed=*/false));
    {
      const Guard guard(b);
      openLanes(scope);
      for (auto [argument, array] : llvm::zip_equal(arguments, arrays))
        memref::StoreOp::create(b, compute(argument, scope), array, scope.run.lane);
    }
    nest::ApplyOp::create(b, function.name, arrays[0],
                          b.multiply(b.index(scope.run.width), scope.run.count),
                          arrays.size() == 2 ? arrays[1] : Value());
    return arrays[0];
  }

  /// Whether a sum over `indices` may have too many terms to be added up in a narrow type.
  bool isLongSum(FoldKind kind, Names indices) {
    constexpr int64_t mostTerms = 256;
    return kind == FoldKind::Add && isNarrow(type) &&
           getConstantIntValue(getExtent(indices)).value_or(mostTerms + 1) > mostTerms;
  }

  /// The array of the fold's totals over `indices`, one for each lane.
  Value reduceLanes(FoldOp fold, Names indices, Scope scope) {
    const FoldKind kind = fold.getKind();
    const Value totals = b.startFold(kind, type, scope.run.getLanes(), scope.run.count);
    const Value carry = isLongSum(kind, indices)
                            ? nest::CarryOp::create(b, b.getType<nest::CarryType>(), totals)
                            : Value();
    {
      const Guard guard(b);
      scope.isParallel = false;
      open(indices, scope);
      if (carry)
        b.setInsertionPoint(nest::FlushOp::create(b, carry, totals, /*last=*/false));
      stage(fold.getTerm(), scope);
      openLanes(scope);
      b.combine(kind, compute(fold.getTerm(), scope), totals, scope.run.lane);
    }
    if (carry)
      nest::FlushOp::create(b, carry, totals, /*last=*/true);
    return totals;
  }

  /// A sum or a maximum of `term(counter)`, in independent parts.
  Value reduceInParts(FoldKind kind, bool isParallel, const std::string &name, Value count,
                      function_ref<Value(Value)> term) {
    using nest::Summation;
    if (kind == FoldKind::Max)
      return b.maximum(isParallel, name, count, term);
    return b.sum(isParallel ? Summation::Threads : Summation::Lanes, name, count, term);
  }

  /// The total of what `add(total)` combines with it.
  Value accumulate(FoldOp fold, function_ref<void(Value)> add) {
    const FoldKind kind = fold.getKind();
    const bool isLong = isLongSum(kind, getIndexNames(fold.getIndices()));
    const Value total = b.startFold(kind, isLong ? b.getF64Type() : type);
    {
      const Guard guard(b);
      add(total);
    }
    return b.narrow(b.load(total), type);
  }

  /// The total of what `add(counter, total)` combines with it, for each counter below `count`.
  Value accumulateOver(FoldOp fold, const std::string &name, Value count, Scope &scope,
                       function_ref<void(Value, Value)> add) {
    if (isOneInteger(count))
      return accumulate(fold, [&](Value total) { add(b.index(0), total); });
    if (!std::exchange(scope.isParallel, false) || fold.getKind() == FoldKind::Mul)
      return accumulate(fold, [&](Value total) { add(b.openRange(name, count), total); });
    return reduceInParts(fold.getKind(), /*isParallel=*/true, name, count, [&](Value counter) {
      return accumulate(fold, [&](Value total) { add(counter, total); });
    });
  }

  /// Combines with `total` the terms of one run, and those for the `inner` indices.
  void addRun(FoldOp fold, Names inner, Value total, Scope &scope) {
    const Value totals = inner.empty() ? Value() : reduceLanes(fold, inner, scope);
    if (!totals)
      stage(fold.getTerm(), scope);
    Run &run = scope.run;
    const std::string name = isZeroInteger(run.first) ? run.index : "lane";
    const Value part = reduceInParts(fold.getKind(), false, name, run.count, [&](Value lane) {
      scope.counters[run.index] = b.add(run.first, run.lane = lane);
      return totals ? b.load(totals, lane) : compute(fold.getTerm(), scope);
    });
    b.combine(fold.getKind(), part, total);
  }

  /// A fold that does not vary along any run, or that is unrolled.
  Value reduce(FoldOp fold, Scope scope) {
    const Schedule &schedule = scheduler.choose(fold);
    const Names others = schedule.others;
    if (schedule.runsFirst || others.empty()) {
      const int64_t length = chooseLength(schedule, scope);
      const Value runs = countRuns(schedule.lanes, length);
      return accumulateOver(fold, "run", runs, scope, [&](Value number, Value total) {
        openRun(schedule, length, number, scope);
        addRun(fold, others, total, scope);
      });
    }
    const std::string &outermost = others.back();
    return accumulateOver(fold, outermost, extents.at(outermost), scope, [&](Value i, Value total) {
      scope.counters[outermost] = i;
      open(others.drop_back(), scope);
      if (schedule.lanes.empty())
        return b.combine(fold.getKind(), compute(fold.getTerm(), scope), total);
      const int64_t length = chooseLength(schedule, scope);
      const Value runs = countRuns(schedule.lanes, length);
      openRun(schedule, length, isOneInteger(runs) ? b.index(0) : b.openRange("run", runs), scope);
      addRun(fold, {}, total, scope);
    });
  }

  NestBuilder &b;
  kernel::FusedOp op;
  FusedScheduler scheduler;
  Type type;
  llvm::StringMap<Value> extents;
};

} // namespace

void buildLoops(NestBuilder &b, kernel::FusedOp op, const analysis::ExtentAnalysis &analysis) {
  if (b.isForGpu)
    return buildGrid(b, op, analysis);
  FusedLoops(b, op, analysis).build();
}

} // namespace texc::loops
