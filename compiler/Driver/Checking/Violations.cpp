#include "compiler/Driver/Checking/Violations.h"

#include "compiler/Driver/Checking/Factorizations.h"
#include "compiler/Driver/Checking/Judge.h"
#include "compiler/Driver/Execution/StoredMatrix.h"
#include "compiler/Driver/ShowArray.h"

#include <fmt/core.h>

#include <cmath>

namespace texc::driver {
namespace {

std::string describe(Band band) {
  if (band.lower == 0 && band.upper == 0)
    return "diagonal";
  if (band.lower == 1 && band.upper == 1)
    return "tridiagonal";
  if (band.lower == Band::unlimited && band.upper <= 1)
    return band.upper == 0 ? "lower triangular" : "lower Hessenberg";
  if (band.upper == Band::unlimited && band.lower <= 1)
    return band.lower == 0 ? "upper triangular" : "Hessenberg";
  return "banded";
}

/// An element that should be zero may be this many roundings of the largest one.
constexpr double noiseFactor = 64;

/// A computed inverse is symmetric only to its condition number times the unit roundoff, so the
/// tolerance is wide; it is relative to the two rows concerned, so scaling hides nothing.
template <class Matrix>
bool isAsymmetric(const Matrix &matrix, Index i, Index j, double noise, double tolerance) {
  const double difference = std::abs(matrix(i, j) - matrix(j, i));
  return difference > noise &&
         difference > tolerance * std::max(std::min(std::abs(matrix(i, j)), std::abs(matrix(j, i))),
                                           std::sqrt(std::abs(matrix(i, i) * matrix(j, j))));
}

/// Every comparison is written so that a NaN fails it where a property fixes the element, and
/// passes it where the element is free.
class Inspector {
public:
  Inspector(const Operand &operand, const Array &array, std::optional<Band> compact, double extra)
      : name(operand.name), has(operand.properties), array(array), matrix(array, compact),
        isMatrix(array.rank() == 2 || compact) {
    const double epsilon = std::max(getEpsilon(operand.type), getEpsilon(array.type()));
    double largest = 0;
    matrix.forEach([&](Index i, Index j) {
      if (const double magnitude = std::abs(matrix(i, j)); std::isfinite(magnitude))
        largest = std::max(largest, magnitude);
    });
    noise = extra + (noiseFactor * epsilon * largest);
    tolerance = extra + std::sqrt(epsilon);
  }

  std::optional<std::string> inspect() {
    if (array.rank() > 2) {
      if (has.positive)
        inspectPositiveTensor();
      return violation;
    }
    inspectZeros();
    if (has.symmetric)
      inspectSymmetry();
    inspectDiagonal();
    if (has.positive)
      matrix.forEach([&](Index i, Index j) { require(matrix(i, j) > 0, "positive", i, j); },
                     has.band);
    if (has.permutation)
      inspectPermutation();
    if (has.orthonormalColumns)
      inspectOrthonormal(/*rows=*/false);
    if (has.orthonormalRows)
      inspectOrthonormal(/*rows=*/true);
    return violation;
  }

private:
  void report(std::string_view property, const std::string &evidence) {
    if (!violation)
      violation = fmt::format("{} is declared {}, but {}", name, property, evidence);
  }

  std::string element(Index i, Index j) const {
    const std::string subscripts = isMatrix            ? fmt::format("[{}, {}]", i, j)
                                   : array.rank() == 1 ? fmt::format("[{}]", i)
                                                       : "";
    return fmt::format("{}{} is {:.9g}", name, subscripts, matrix(i, j));
  }

  void require(bool holds, std::string_view property, Index i, Index j) {
    if (!holds && !violation)
      report(property, element(i, j));
  }

  void inspectZeros() {
    if (has.band.lower == Band::unlimited && has.band.upper == Band::unlimited)
      return;
    const std::string property = describe(has.band);
    matrix.forEach([&](Index i, Index j) {
      require(has.band.contains(i, j) || std::abs(matrix(i, j)) <= noise, property, i, j);
    });
  }

  void inspectSymmetry() {
    matrix.forEach([&](Index i, Index j) {
      if (!violation && isAsymmetric(matrix, i, j, noise, tolerance))
        report("symmetric", element(i, j) + " and " + element(j, i));
    });
  }

  void inspectDiagonal() {
    for (Index i = 0; i < std::min(matrix.rows, matrix.columns); ++i) {
      const double value = matrix(i, i);
      require(!has.unitDiagonal || std::abs(value - 1) <= noise, "to have a unit diagonal", i, i);
      require(!has.definite || value > 0, "positive definite", i, i);
      require(!has.semidefinite || value >= -noise, "positive semidefinite", i, i);
    }
  }

  void inspectPermutation() {
    std::vector<Index> inRow(matrix.rows);
    std::vector<Index> inColumn(matrix.columns);
    matrix.forEach([&](Index i, Index j) {
      const bool isOne = std::abs(matrix(i, j) - 1) <= noise;
      require(isOne || std::abs(matrix(i, j)) <= noise, "a permutation", i, j);
      inRow[i] += isOne;
      inColumn[j] += isOne;
    });
    for (const auto &[kind, counts] : {std::pair("row", inRow), std::pair("column", inColumn)})
      for (size_t i = 0; i < counts.size(); ++i)
        if (counts[i] != 1)
          return report("a permutation", fmt::format("{} {} has {} ones", kind, i, counts[i]));
  }

  /// Q'Q x = x for one irregular x, which costs two passes where forming Q'Q would cost n.
  void inspectOrthonormal(bool rows) {
    const Index count = rows ? matrix.rows : matrix.columns;
    std::vector<double> probe(count);
    for (Index k = 0; k < count; ++k)
      probe[k] = (1 + std::fmod(std::sqrt(2.0) * static_cast<double>(k), 1)) * (k % 3 ? 1 : -1);
    std::vector<double> image(rows ? matrix.columns : matrix.rows);
    std::vector<double> back(count);
    matrix.forEach(
        [&](Index i, Index j) { image[rows ? j : i] += matrix(i, j) * probe[rows ? i : j]; });
    matrix.forEach(
        [&](Index i, Index j) { back[rows ? i : j] += matrix(i, j) * image[rows ? j : i]; });
    const char *kind = rows ? "row" : "column";
    for (Index k = 0; k < count; ++k)
      if (!(std::abs(back[k] - probe[k]) <= 8 * tolerance))
        return report(fmt::format("to have orthonormal {}s", kind),
                      fmt::format("{} {} is not a unit vector orthogonal to the others", kind, k));
  }

  void inspectPositiveTensor() {
    for (Index offset = 0; offset < array.size(); ++offset)
      if (!(array.get(offset) > 0))
        return report("positive", fmt::format("{}{} is {:.9g}", name,
                                              formatSubscripts(array, offset), array.get(offset)));
  }

  const std::string &name;
  const Properties &has;
  const Array &array;
  StoredMatrix<const Array> matrix;
  bool isMatrix;
  /// What rounding may leave where there should be a zero.
  double noise;
  /// The relative error allowed in what a factorization or an inversion produced.
  double tolerance;
  std::optional<std::string> violation;
};

} // namespace

std::optional<std::string> findVisibleViolation(const Operand &operand, const Array &array,
                                                std::optional<Band> compact, double noise) {
  return Inspector(operand, array, compact, noise).inspect();
}

std::optional<std::string> findVisibleViolation(const Operand &operand, const SparseValue &value) {
  const Properties &has = operand.properties;
  if (value.extents().size() != 2 || (has.band == Band() && !has.symmetric))
    return std::nullopt;
  using Position = std::pair<Index, Index>;
  using Entry = std::pair<Position, double>;
  std::vector<Entry> entries;
  double largest = 0;
  value.forEach([&](std::span<const Index> at, double element) {
    entries.emplace_back(Position(at[0], at[1]), element);
    largest = std::max(largest, std::isfinite(element) ? std::abs(element) : 0);
  });
  const auto get = [&](Index i, Index j) {
    const auto found = std::ranges::lower_bound(entries, Position(i, j), {}, &Entry::first);
    return found != entries.end() && found->first == Position(i, j) ? found->second : 0;
  };
  const auto show = [&](Index i, Index j) {
    return fmt::format("{}[{}, {}] is {:.9g}", operand.name, i, j, get(i, j));
  };

  const double epsilon = getEpsilon(operand.type);
  const double noise = noiseFactor * epsilon * largest;
  for (const auto &[position, element] : entries) {
    const auto [i, j] = position;
    if (!has.band.contains(i, j) && !(std::abs(element) <= noise))
      return fmt::format("{} is declared {}, but {}", operand.name, describe(has.band), show(i, j));
    if (has.symmetric && isAsymmetric(get, i, j, noise, std::sqrt(epsilon)))
      return fmt::format("{} is declared symmetric, but {} and {}", operand.name, show(i, j),
                         show(j, i));
  }
  return std::nullopt;
}

std::optional<std::string> findFalseAssertion(const Operand &output,
                                              const literal::Dense<double> &value, double noise) {
  if (output.properties == Properties())
    return std::nullopt;
  if (auto violation = findVisibleViolation(output, value.toArray(), std::nullopt, noise))
    return violation;
  if (value.extents.size() > 2)
    return std::nullopt;
  const Properties &has = output.properties;
  const double roundoff =
      0x1p-52 * literal::findLargest(value) * std::sqrt(static_cast<double>(value.size()));
  const auto report = [&](const char *property, const char *evidence) {
    return fmt::format("{} is declared {}, but {}", output.name, property, evidence);
  };
  if (has.definite && !literal::isPositiveDefinite(value, 0))
    return report("positive definite", "it has no Cholesky factorization");
  if (has.semidefinite && !has.definite && roundoff > 0 &&
      !literal::isPositiveDefinite(value, noise + roundoff))
    return report("positive semidefinite", "it has a negative eigenvalue");
  if (has.fullRank && !literal::hasFullRank(value, roundoff))
    return report("to have full rank", "it is rank deficient");
  return std::nullopt;
}

} // namespace texc::driver
