#include "compiler/Transforms/Loops/FusedSchedule.h"

#include "compiler/Analysis/Machine.h"
#include "compiler/Analysis/ScalarCosts.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

#include <bit>
#include <cmath>

using namespace mlir;
using texc::algebra::getIndexNames;
using texc::kernel::FoldOp;

namespace texc::loops {
namespace {

/// The lanes of the widest vector. Narrower ones change no choice much.
constexpr double vectorLanes = 8;
/// A run of sums in registers hides the latency of additions. Any other is long enough for the
/// hardware to prefetch along it, and short enough to stay in the first cache.
constexpr int64_t shortRun = 64;
constexpr int64_t longRun = 256;
/// An input is packed if each of its elements is read so often.
constexpr double leastReuse = 8;
/// With more, the time that packing waits for memory does not matter.
constexpr double mostReuseOfFetched = 256;
constexpr double costOfStridedAccess = 1.5;

} // namespace

SmallVector<IndexNames, 4> getIndexLists(kernel::FusedOp op) {
  return llvm::map_to_vector<4>(
      llvm::concat<const Attribute>(op.getInputIndices(), op.getOutputIndices()), getIndexNames);
}

/// What the loops within a run do for each lane.
struct FusedScheduler::Survey {
  struct Reads {
    double turns = 0;
    /// The indices of the element that have their loops within the run.
    IndexNames inner;
    bool isInLongFold = false;
  };

  std::string lanes;
  double cost = 0;
  bool hasStages = false;
  bool hasCalls = false;
  llvm::MapVector<Value, Reads> reads = {};
  bool isInLongFold = false;
};

FusedScheduler::FusedScheduler(kernel::FusedOp op, const analysis::ExtentAnalysis &analysis)
    : op(op), machine(analysis::forScalars(analysis::getMachine(op), op.getYielded().getType())),
      free(op.findFreeIndices()) {
  for (auto [array, names] : llvm::zip_equal(op.getOperands(), getIndexLists(op)))
    for (auto [name, extent] : llvm::zip_equal(names, analysis.getExtents(array)))
      extents.try_emplace(name, extent);
  for (const Value array : op.getOperands())
    if (analysis.estimateElements(kernel::getViewedArray(array)) * machine.scalarBytes >
        static_cast<double>(machine.l2Bytes))
      far.insert(array);
}

const IndexNames &FusedScheduler::getFreeIndices(Value value) const {
  static const IndexNames none;
  const auto found = free.find(value);
  return found == free.end() ? none : found->second;
}

double FusedScheduler::count(ArrayRef<std::string> indices) const {
  double product = 1;
  for (const std::string &index : indices)
    product *= static_cast<double>(std::max<int64_t>(extents.at(index).estimate, 1));
  return product;
}

SmallVector<Value> FusedScheduler::getOwnValues(Value term) const {
  SetVector<Value> values;
  const auto add = [&](Value value) {
    if (value.getParentBlock()->getParentOp() == op)
      values.insert(value);
  };
  add(term);
  // The set grows meanwhile.
  size_t next = 0;
  while (next < values.size())
    if (Operation *source = values[next++].getDefiningOp(); source && !isa<FoldOp>(source))
      llvm::for_each(source->getOperands(), add);
  return values.takeVector();
}

bool FusedScheduler::isUnrolled(FoldOp fold) const {
  constexpr double mostTerms = 4;
  const IndexNames indices = getIndexNames(fold.getIndices());
  return count(indices) <= mostTerms &&
         llvm::all_of(indices, [&](StringRef index) { return extents.at(index).isFixed(); }) &&
         llvm::none_of(getOwnValues(fold.getTerm()), [](Value value) {
           Operation *source = value.getDefiningOp();
           return source && (isa<FoldOp>(source) || algebra::findVectorised(source));
         });
}

IndexNames FusedScheduler::findBusiestLoops(Value term) const {
  IndexNames busiest;
  for (const Value value : getOwnValues(term))
    if (auto fold = value.getDefiningOp<FoldOp>()) {
      IndexNames own = getIndexNames(fold.getIndices());
      own.append(findBusiestLoops(fold.getTerm()));
      if (count(own) >= count(busiest))
        busiest = std::move(own);
    }
  return busiest;
}

bool FusedScheduler::isContiguous(Value element, const std::string &index) const {
  return getFreeIndices(element).front() == index;
}

void FusedScheduler::survey(Value term, double turns, const IndexNames &inner, Survey &found) {
  for (const Value value : getOwnValues(term)) {
    Operation *source = value.getDefiningOp();
    auto fold = dyn_cast_if_present<FoldOp>(source);
    if (!varies(value, found.lanes)) {
      found.cost +=
          turns * (fold ? choose(fold).cost : 1) / std::min<double>(count(found.lanes), shortRun);
    } else if (!source) {
      Survey::Reads &reads = found.reads[value];
      reads.turns += turns;
      reads.inner = llvm::filter_to_vector(
          getFreeIndices(value), [&](StringRef index) { return llvm::is_contained(inner, index); });
      reads.isInLongFold |= found.isInLongFold;
    } else if (fold) {
      IndexNames deeper = getIndexNames(fold.getIndices());
      const double terms = turns * count(deeper);
      deeper.append(inner);
      found.cost += terms / vectorLanes;
      found.hasStages |= !isUnrolled(fold);
      const bool outer = std::exchange(found.isInLongFold, !isUnrolled(fold));
      survey(fold.getTerm(), terms, deeper, found);
      found.isInLongFold = outer;
    } else {
      found.cost += turns * analysis::getRelativeCost(source) / vectorLanes;
      found.hasCalls |= algebra::findVectorised(source) != nullptr;
    }
  }
}

Schedule FusedScheduler::withLanes(const IndexNames &indices, const std::string &lanes, Value term,
                                   bool isStored) {
  Schedule schedule{.lanes = lanes, .others = indices};
  llvm::erase(schedule.others, lanes);
  Survey found{.lanes = lanes};
  const double turns = count(schedule.others);
  survey(term, turns, schedule.others, found);
  bool isStrided = isStored && lanes != indices.front();
  found.cost += turns * (isStrided ? 2 * costOfStridedAccess : 1 / vectorLanes);
  for (const auto &[element, reads] : found.reads) {
    const double distinct = count(reads.inner);
    const bool isAlong = isContiguous(element, lanes);
    const bool isInPanel = reads.isInLongFold && !reads.inner.empty();
    const bool packs =
        (!isAlong || isInPanel) && reads.turns >= leastReuse * distinct &&
        distinct * shortRun * machine.scalarBytes <= 2 * static_cast<double>(machine.l2Bytes);
    if (packs)
      schedule.packed.push_back(element);
    if (packs && reads.inner.size() == 1 && reads.turns <= mostReuseOfFetched * distinct &&
        isFar(op.getInputs()[cast<BlockArgument>(element).getArgNumber()]))
      schedule.fetched.push_back(element);
    schedule.isInRegisters |= packs && isInPanel;
    isStrided |= !isAlong && !packs;
    found.cost += (packs ? distinct : 0) +
                  (reads.turns * (isAlong || packs ? 1 / vectorLanes : costOfStridedAccess));
  }
  // A loop has to start and to end, a function to be called, and the lanes of a fold to be
  // combined.
  const double extent = count(lanes);
  const double idleLanes = ((isStored ? 1 : 4) + (found.hasCalls ? 2 : 0)) * vectorLanes;
  schedule.cost = found.cost * ((std::ceil(extent / vectorLanes) * vectorLanes) + idleLanes);
  schedule.hasStages = found.hasStages || found.hasCalls;
  schedule.runsFirst = !schedule.packed.empty() || isStrided || turns * longRun < extent * 2;
  schedule.runLength = schedule.isInRegisters || isStrided ? shortRun : longRun;
  if (schedule.isInRegisters && !extents.at(lanes).isFixed())
    schedule.runLength = std::min<int64_t>(
        shortRun, std::bit_floor(static_cast<uint64_t>(std::max(extent, vectorLanes))));
  return schedule;
}

/// Where the output's fastest index is too short for a call of a function, a run takes several
/// whole rows.
std::optional<Schedule> FusedScheduler::withShortRows(const IndexNames &indices, Value term) {
  if (indices.size() < 2 || !extents.at(indices[0]).isFixed() || count(indices[0]) >= shortRun)
    return std::nullopt;
  Survey found{.lanes = indices[0]};
  survey(term, 1, {}, found);
  const auto isLongFold = [&](Value value) {
    auto fold = value.getDefiningOp<FoldOp>();
    return fold && !isUnrolled(fold);
  };
  if (!found.hasCalls || llvm::any_of(getOwnValues(term), isLongFold))
    return std::nullopt;
  for (const Value element : llvm::make_first_range(found.reads))
    found.cost += isContiguous(element, indices[0]) ? 2 / vectorLanes : costOfStridedAccess;
  return Schedule{.lanes = indices[1],
                  .within = indices[0],
                  .others = IndexNames(ArrayRef(indices).drop_front(2)),
                  .hasStages = true,
                  .runLength = 2 * longRun / static_cast<int64_t>(count(indices[0])),
                  .cost = found.cost * count(indices)};
}

Schedule FusedScheduler::withoutLanes(const IndexNames &indices, Value term) {
  double cost = 1;
  for (const Value value : getOwnValues(term))
    if (auto fold = value.getDefiningOp<FoldOp>())
      cost += choose(fold).cost;
    else
      cost += value.getDefiningOp() ? analysis::getRelativeCost(value.getDefiningOp()) : 1;
  return {.others = indices, .cost = cost * count(indices)};
}

Schedule FusedScheduler::choose(const IndexNames &indices, Value term, bool isStored) {
  Schedule best = withoutLanes(indices, term);
  for (const std::string &lanes : indices)
    if (Schedule other = withLanes(indices, lanes, term, isStored); other.cost < best.cost)
      best = std::move(other);
  if (std::optional<Schedule> other = isStored ? withShortRows(indices, term) : std::nullopt;
      other && other->cost < best.cost)
    best = std::move(*other);
  return best;
}

const Schedule &FusedScheduler::choose(FoldOp fold) {
  if (const auto known = ofFolds.find(fold); known != ofFolds.end())
    return known->second;
  const IndexNames indices = getIndexNames(fold.getIndices());
  return ofFolds[fold] = fold.getKind() == kernel::FoldKind::Mul || isUnrolled(fold)
                             ? withoutLanes(indices, fold.getTerm())
                             : choose(indices, fold.getTerm(), /*isStored=*/false);
}

} // namespace texc::loops
