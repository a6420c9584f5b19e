// The elements that an access touches are the integer points of a polyhedron in the sizes, the
// passes of the loops around it and the subscripts. What is not linear is taken to read everything
// and to write nothing.
#include "compiler/Frontend/Check/Coverage.h"

#include "mlir/Analysis/Presburger/PresburgerRelation.h"

using llvm::ArrayRef;
using texc::algebra::SizeFormula;
using namespace mlir::presburger;

namespace texc::frontend {
namespace {

using Access = Coverage::Access;

/// Beyond this many differences of sets, the array counts as an input.
constexpr size_t mostSubtractions = 20'000;

/// Formulas that must not be negative.
using Constraints = std::vector<SizeFormula>;

SizeFormula getElement(size_t dimension) {
  return SizeFormula::parse("[" + std::to_string(dimension) + "]");
}

bool isLinear(const Extent &extent, ArrayRef<Passes> loops) {
  const auto isKnown = [&](const std::string &name) {
    return Extent{0, name}.isGlobal() ||
           llvm::any_of(loops, [&](const Passes &loop) { return loop.name == name; });
  };
  const SizeFormula formula = extent.getFormula();
  return llvm::all_of(llvm::make_first_range(formula.getTerms()), [&](const auto &names) {
    return names.size() == 1
               ? isKnown(names.front())
               : llvm::all_of(names, [](const auto &name) { return Extent{0, name}.isGlobal(); });
  });
}

bool isLinear(const Region::Span &span, ArrayRef<Passes> loops) {
  return isLinear(span.first, loops) && isLinear(span.count, loops);
}

/// MLIR takes the pass of such a write for a quotient, and then subtracts the gaps too.
bool leavesGaps(const Region::Span &span) {
  const SizeFormula first = span.first.getFormula();
  return span.step > 1 || llvm::any_of(first.getTerms(), [&](const auto &term) {
           const auto &[names, stride] = term;
           return names.size() == 1 && !Extent{0, names.front()}.isGlobal() &&
                  std::abs(stride) > 1 && span.count != Extent{std::abs(stride)};
         });
}

/// The passes of a write are other variables than those of the read.
SizeFormula ofWrite(const SizeFormula &formula) {
  return formula.substitute([](const std::string &name) {
    return SizeFormula::parse(Extent{0, name}.isGlobal() ? name : "'" + name);
  });
}

Constraints describeRead(const Access &read, const Shape &shape) {
  Constraints all;
  for (const Passes &loop : read.loops) {
    all.push_back(SizeFormula::parse(loop.name));
    if (isLinear(loop.count, read.loops))
      all.push_back(loop.count.getFormula() - 1 - SizeFormula::parse(loop.name));
  }
  for (const auto &[dimension, span, extent] : llvm::enumerate(read.spans, shape.extents)) {
    const SizeFormula element = getElement(dimension);
    all.insert(all.end(), {element, extent.getFormula() - 1 - element});
    if (isLinear(span, read.loops))
      all.insert(all.end(),
                 {element - span.first.getFormula(), span.getLast().getFormula() - element});
  }
  return all;
}

/// The ways in which `write` comes before `read`: in an earlier pass of each loop that they share,
/// or in the same passes of all if it `standsBefore`.
std::vector<Constraints> describeWrite(const Access &write, const Access &read, bool standsBefore) {
  Constraints all;
  for (const auto &[dimension, span] : llvm::enumerate(write.spans)) {
    if (leavesGaps(span) || !isLinear(span, write.loops))
      return {};
    all.insert(all.end(), {getElement(dimension) - ofWrite(span.first.getFormula()),
                           ofWrite(span.getLast().getFormula()) - getElement(dimension)});
  }
  const auto shared = static_cast<size_t>(
      std::ranges::mismatch(write.loops, read.loops, {}, &Passes::number, &Passes::number).in1 -
      write.loops.begin());
  for (const auto &[depth, loop] : llvm::enumerate(write.loops)) {
    const SizeFormula pass = ofWrite(SizeFormula::parse(loop.name));
    all.push_back(pass);
    if (depth < shared && !isLinear(loop.count, write.loops))
      continue;
    if (!isLinear(loop.count, write.loops) || (depth >= shared && loop.isTestedFirst))
      return {};
    all.push_back(ofWrite(loop.count.getFormula()) - 1 - pass);
    if (depth >= shared && loop.mayStop)
      all.push_back(0 - pass);
  }
  std::vector<Constraints> ways;
  for (const Passes &loop : ArrayRef(write.loops).take_front(shared)) {
    const SizeFormula lead = SizeFormula::parse(loop.name) - ofWrite(SizeFormula::parse(loop.name));
    // The inner loops of another pass may have stopped sooner.
    if (llvm::none_of(ArrayRef(&loop + 1, write.loops.data() + shared), [&](const Passes &inner) {
          return inner.mayStop || !isLinear(inner.count, write.loops);
        }))
      ways.emplace_back(all).push_back(lead - 1);
    all.insert(all.end(), {lead, 0 - lead});
  }
  if (standsBefore)
    ways.push_back(std::move(all));
  return ways;
}

/// Gives each monomial a variable. Those of writes are quantified existentially.
class Space {
public:
  void add(const Constraints &constraints) {
    for (const SizeFormula &formula : constraints)
      for (const SizeFormula::Monomial &names : llvm::make_first_range(formula.getTerms()))
        if (!names.empty() && !isLocal(names))
          columns.try_emplace(names, columns.size());
  }

  PresburgerSet makeSet(const Constraints &constraints) const {
    std::map<SizeFormula::Monomial, size_t> all = columns;
    for (const SizeFormula &formula : constraints)
      for (const SizeFormula::Monomial &names : llvm::make_first_range(formula.getTerms()))
        if (!names.empty())
          all.try_emplace(names, all.size());
    IntegerPolyhedron set(
        PresburgerSpace::getSetSpace(columns.size(), 0, all.size() - columns.size()));
    for (const SizeFormula &formula : constraints) {
      llvm::SmallVector<int64_t> row(all.size() + 1);
      for (const auto &[names, coefficient] : formula.getTerms())
        row[names.empty() ? all.size() : all.at(names)] = coefficient;
      set.addInequality(row);
    }
    // No size or pass is negative.
    for (const size_t column : llvm::seq(columns.size()))
      set.addBound(BoundType::LB, column, 0);
    return PresburgerSet(set);
  }

private:
  static bool isLocal(const SizeFormula::Monomial &names) { return names.front().starts_with("'"); }

  std::map<SizeFormula::Monomial, size_t> columns;
};

std::vector<Region::Span> spanAll(const Shape &shape) {
  std::vector<Region::Span> spans;
  spans.reserve(shape.rank());
  for (const Extent &extent : shape.extents)
    spans.push_back({Extent{0}, extent});
  return spans;
}

} // namespace

void Coverage::addAccess(bool isWrite, const Shape &shape, const Region *region,
                         std::vector<Passes> loops) {
  accesses.push_back({isWrite, !region, region ? region->spans : spanAll(shape), std::move(loops)});
}

bool Coverage::hasPartialWrite() const {
  return llvm::any_of(accesses, [](const Access &each) { return each.isWrite && !each.isWhole; });
}

bool Coverage::seesOldValue(const Shape &shape) const {
  size_t subtractions = 0;
  const auto isUncovered = [&](const Access &read, size_t position) {
    const Constraints wanted = describeRead(read, shape);
    std::vector<Constraints> earlier;
    for (const auto &[place, write] : llvm::enumerate(accesses))
      if (write.isWrite)
        llvm::append_range(earlier, describeWrite(write, read, place < position));
    subtractions += earlier.size() + 1;
    if (subtractions > mostSubtractions)
      return true;
    Space space;
    space.add(wanted);
    llvm::for_each(earlier, [&](const Constraints &way) { space.add(way); });
    PresburgerSet rest = space.makeSet(wanted);
    for (const Constraints &way : earlier)
      rest = rest.subtract(space.makeSet(way));
    return !rest.isIntegerEmpty();
  };
  return isUncovered({false, true, spanAll(shape), {}}, accesses.size()) ||
         llvm::any_of(llvm::enumerate(accesses), [&](const auto &each) {
           return !each.value().isWrite && isUncovered(each.value(), each.index());
         });
}

} // namespace texc::frontend
