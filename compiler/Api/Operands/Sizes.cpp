#include "compiler/Api/Operands/Sizes.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <fmt/core.h>

namespace texc::api {
namespace {

/// The shape of the whole operand, even if only its bands are stored.
std::vector<Dimension> getWholeShape(const Operand &operand) {
  return operand.compact ? std::vector(2, operand.shape.back()) : operand.shape;
}

bool isOne(const Dimension &dimension) { return !dimension.isRunTime && dimension.extent == 1; }

/// `extents` at the rank of `shape`, if they differ from that only in dimensions of extent 1.
std::optional<std::vector<Index>> matchRank(std::vector<Index> extents,
                                            llvm::ArrayRef<Dimension> shape) {
  if (extents.size() == shape.size())
    return extents;
  const auto needed = static_cast<size_t>(llvm::count_if(shape, std::not_fn(isOne)));
  while (extents.size() > needed && llvm::is_contained(extents, 1))
    extents.erase(llvm::find(extents, 1));
  if (extents.size() != needed)
    return std::nullopt;
  for (const auto [position, dimension] : llvm::enumerate(shape))
    if (isOne(dimension))
      extents.insert(extents.begin() + position, 1);
  return extents;
}

/// The bands that an array of these extents holds, unless it is the whole matrix, as a square one
/// is.
std::optional<Band> findCompactForm(const Operand &operand, llvm::ArrayRef<Index> extents) {
  const Band band = operand.compact.value_or(operand.properties.band);
  const bool isOblong = extents.size() == 2 && extents[0] != extents[1];
  if (getWholeShape(operand).size() != 2)
    return std::nullopt;
  if (band.lower == 0 && band.upper == 0 &&
      (extents.size() == 1 || (operand.compact && isOblong && llvm::is_contained(extents, 1))))
    return band;
  if (operand.compact && isOblong && extents[0] == band.lower + band.upper + 1)
    return band;
  return std::nullopt;
}

[[noreturn]] void reject(const Given &given, const std::string &advice) {
  const Operand &operand = *given.operand;
  const std::vector<Index> extents = given.extents();
  std::vector<std::string> sides;
  for (const Dimension &dimension : getWholeShape(operand))
    sides.push_back(dimension.isRunTime ? dimension.size : std::to_string(dimension.extent));
  std::string expected = sides.empty()       ? "a scalar"
                         : sides.size() == 1 ? "a vector of " + sides.front()
                                             : llvm::join(sides, " x ");
  if (operand.compact)
    expected += operand.shape.size() == 1
                    ? " or its diagonal"
                    : fmt::format(" or its bands, {} x {}", operand.shape[0].extent, sides[1]);
  throw SourceError(operand.place,
                    fmt::format("{} must be {}, but {} is {}{}{}", operand.name, expected,
                                given.describe(), extents.size() == 1 ? "a vector of " : "",
                                describeShape(extents), advice));
}

Fit matchForm(const Given &given) {
  const Operand &operand = *given.operand;
  const std::vector<Index> extents = given.extents();
  if (const auto band = given.statesExtents ? findCompactForm(operand, extents) : std::nullopt) {
    const bool isColumn = operand.shape.size() == 1 && extents.back() == 1;
    return {std::vector(2, isColumn ? extents.front() : extents.back()), band};
  }
  if (const auto whole = matchRank(extents, getWholeShape(operand)))
    return {*whole};
  reject(given, "");
}

/// A diagonal shows only the shorter side of a matrix that may be rectangular.
bool isLowerBound(const Given &given, const Fit &fit) {
  if (fit.compact)
    return !given.operand->compact;
  return !given.statesExtents && given.extents().size() == fit.extents.size();
}

class SizeSolver {
public:
  void learn(const Given &given, const Fit &fit) {
    const bool isBound = isLowerBound(given, fit);
    for (const auto [dimension, extent] :
         llvm::zip_equal(getWholeShape(*given.operand), fit.extents)) {
      if (!dimension.isRunTime || dimension.isFormula())
        continue;
      const auto [known, isNew] = sizes.try_emplace(dimension.size);
      if (isNew || (known->second.isBound && (!isBound || extent > known->second.extent)))
        known->second = {extent, isBound, given.operand->name};
    }
  }

  /// Grows the extents that are lower bounds, and checks all.
  void settle(const Given &given, Fit &fit) const {
    const Index diagonal = fit.compact ? fit.extents.front() : 0;
    for (const auto [dimension, extent] :
         llvm::zip_equal(getWholeShape(*given.operand), fit.extents)) {
      const Index wanted = dimension.evaluate(getSizes());
      if (isLowerBound(given, fit) ? extent > wanted : extent != wanted)
        reject(given, advise(dimension, extent) + (given.base == 0 && extent == wanted + 1
                                                       ? "; the file was read as counting from 0"
                                                       : ""));
      extent = wanted;
    }
    if (fit.compact && diagonal != std::ranges::min(fit.extents))
      reject(given, fmt::format("; its diagonal has {} elements", std::ranges::min(fit.extents)));
  }

  /// Whether a file without extents has an index as large as a size that does not come from it.
  bool reachesKnownSize(const Given &given, const Fit &fit) const {
    return !fit.compact && isLowerBound(given, fit) &&
           llvm::any_of(
               llvm::zip_equal(getWholeShape(*given.operand), given.extents(), fit.extents),
               [&](const auto &mode) {
                 const auto &[dimension, largest, extent] = mode;
                 return largest == extent && !(dimension.isRunTime && !dimension.isFormula() &&
                                               sizes.at(dimension.size).isBound);
               });
  }

  std::map<std::string, Index> getSizes() const {
    std::map<std::string, Index> extents;
    for (const auto &[name, size] : sizes)
      extents[name] = size.extent;
    return extents;
  }

private:
  struct Size {
    Index extent;
    bool isBound;
    std::string source;
  };

  std::string advise(const Dimension &dimension, Index extent) const {
    if (dimension.isFormula())
      return fmt::format("; {} is {}", dimension.size, dimension.evaluate(getSizes()));
    if (dimension.isRunTime) {
      const Size &size = sizes.at(dimension.size);
      return fmt::format("; {} is {} in {}", dimension.size, size.extent, size.source);
    }
    if (dimension.size.empty())
      return "";
    return fmt::format("; {0} is fixed, and --size={0}={1} would change it", dimension.size,
                       extent);
  }

  std::map<std::string, Size> sizes;
};

/// Beside a file that counts from 0, custom no longer says that another counts from 1.
[[noreturn]] void rejectOpenBase(const Given &open, const Given &zeroBased) {
  throw Error(fmt::format("'{0}' counts from 0, and '{1}' could count from 0 or from 1; say which "
                          "with --tns={2}=0-based or --tns={2}=1-based",
                          zeroBased.text, open.text, open.operand->name));
}

} // namespace

Shapes fitShapes(llvm::ArrayRef<Given> values) {
  Shapes shapes;
  SizeSolver solver;
  for (const Given &given : values)
    solver.learn(given, shapes.fits.emplace_back(matchForm(given)));
  const Given *zeroBased = std::ranges::find(values, 0, &Given::base);
  for (const auto [given, fit] : llvm::zip_equal(values, shapes.fits)) {
    solver.settle(given, fit);
    if (zeroBased != values.end() && given.assumesBase && !solver.reachesKnownSize(given, fit))
      rejectOpenBase(given, *zeroBased);
  }
  shapes.runTimeSizes = solver.getSizes();
  return shapes;
}

} // namespace texc::api
