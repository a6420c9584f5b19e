#include "compiler/Api/Operands/Violations.h"

#include "compiler/Api/Operands/Noise.h"
#include "compiler/Api/Operands/Stack.h"
#include "compiler/Api/Operands/StoredMatrix.h"

#include <fmt/core.h>

#include <cmath>

namespace texc::api {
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

/// A sparse matrix, with as much of `StoredMatrix` as the inspector uses.
class EntryList {
public:
  explicit EntryList(const SparseValue &value)
      : rows(value.extents()[0]), columns(value.extents()[1]) {
    value.forEach([&](std::span<const Index> at, double element) {
      if (element != 0)
        entries.emplace_back(Position(at[0], at[1]), element);
    });
  }

  double operator()(Index i, Index j) const {
    const auto found = std::ranges::lower_bound(entries, Position(i, j), {}, &Entry::first);
    return found != entries.end() && found->first == Position(i, j) ? found->second : 0;
  }

  template <class Visit>
  void forEach(const Visit &visit, Band within = {}) const {
    for (const auto &[position, element] : entries)
      if (within.contains(position.first, position.second))
        visit(position.first, position.second);
  }

  Index rows;
  Index columns;

private:
  using Position = std::pair<Index, Index>;
  using Entry = std::pair<Position, double>;

  std::vector<Entry> entries;
};

/// Every comparison is written so that a NaN fails it where a property fixes the element, and
/// passes it where the element is free.
template <class Matrix>
class Inspector {
public:
  /// `rank` is the number of subscripts that name an element.
  Inspector(const Operand &operand, const Matrix &matrix, size_t rank, double epsilon, double extra)
      : name(operand.name), has(operand.properties), matrix(matrix), rank(rank),
        noise(matrix.rows, matrix.columns, epsilon), extra(extra),
        unitNoise(extra + (Noise::roundings * epsilon)), tolerance(extra + std::sqrt(epsilon)) {
    matrix.forEach([&](Index i, Index j) { noise.add(i, j, matrix(i, j)); }, has.band);
  }

  std::optional<std::string> inspect() {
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
    const std::string subscripts = rank == 2   ? fmt::format("[{}, {}]", i, j)
                                   : rank == 1 ? fmt::format("[{}]", i)
                                               : "";
    return fmt::format("{}{} is {:.9g}", name, subscripts, matrix(i, j));
  }

  void require(bool holds, std::string_view property, Index i, Index j) {
    if (!holds && !violation)
      report(property, element(i, j));
  }

  /// A solve with a triangular matrix divides by its diagonal, however large the rest of it is.
  double getZeroLimit(Index i, Index j) {
    const bool hasPivots = (has.band.lower == 0 || has.band.upper == 0) &&
                           std::max(i, j) < std::min(matrix.rows, matrix.columns);
    return hasPivots ? noise.getLimit(i, j, matrix(i, i), matrix(j, j)) : noise.getLimit(i, j);
  }

  void inspectZeros() {
    if (has.band == Band())
      return;
    const std::string property = describe(has.band);
    matrix.forEach([&](Index i, Index j) {
      if (!has.band.contains(i, j) && matrix(i, j) != 0)
        require(std::abs(matrix(i, j)) <= extra + getZeroLimit(i, j), property, i, j);
    });
  }

  /// A computed inverse is symmetric only to its condition number times the unit roundoff, so the
  /// tolerance is wide; it is relative to the two rows concerned, so scaling hides nothing.
  bool isAsymmetric(Index i, Index j, PerLine &pivots) {
    if (std::isnan(matrix(i, j)) != std::isnan(matrix(j, i)))
      return true;
    const double difference = std::abs(matrix(i, j) - matrix(j, i));
    const double smaller = std::min(std::abs(matrix(i, j)), std::abs(matrix(j, i)));
    if (!(difference > extra + (tolerance * smaller)))
      return false;
    const double diagonal = std::sqrt(std::abs(matrix(i, i))) * std::sqrt(std::abs(matrix(j, j)));
    if (difference <= tolerance * std::min(diagonal, noise.getScale(i, j)))
      return false;
    if (!has.semidefinite || has.definite)
      return difference > extra + noise.getLimit(i, j, pivots[i], pivots[j]);
    const bool isCancelled = noise.isCancelled(i) || noise.isCancelled(j);
    return difference > extra + (isCancelled ? noise.getCeiling() : noise.getLimit(i, j));
  }

  /// The magnitude of each row's pivot in a symmetric elimination: its diagonal element, or what
  /// one step with another row would bring there.
  PerLine estimatePivots() {
    PerLine pivots(matrix.rows);
    matrix.forEach(
        [&](Index i, Index j) {
          if (const double size = std::abs(matrix(i, j)); size > 0 && std::isfinite(size))
            pivots[i] = std::max(pivots[i], i == j ? size : size * (size / noise.getScale(j, j)));
        },
        has.band);
    return pivots;
  }

  void inspectSymmetry() {
    PerLine pivots = estimatePivots();
    matrix.forEach(
        [&](Index i, Index j) {
          if (!violation && isAsymmetric(i, j, pivots))
            report("symmetric", element(i, j) + " and " + element(j, i));
        },
        has.band);
  }

  void inspectDiagonal() {
    const double slack = extra + std::min(noise.getCeiling(), tolerance);
    const Index length =
        has.unitDiagonal || has.definite ? std::min(matrix.rows, matrix.columns) : 0;
    for (Index i = 0; i < length && !violation; ++i) {
      const double value = matrix(i, i);
      require(!has.unitDiagonal || std::abs(value - 1) <= slack, "to have a unit diagonal", i, i);
      require(!has.definite || value > 0, "positive definite", i, i);
    }
    const auto inspectSign = [&](Index i, Index) {
      require(matrix(i, i) >= -extra ||
                  (std::isfinite(matrix(i, i)) && has.band == Band() && noise.isCancelled(i)),
              "positive semidefinite", i, i);
    };
    if (has.semidefinite)
      matrix.forEach(inspectSign, Band{0, 0});
  }

  void inspectPermutation() {
    PerLine inRow(matrix.rows);
    PerLine inColumn(matrix.columns);
    matrix.forEach([&](Index i, Index j) {
      const bool isOne = std::abs(matrix(i, j) - 1) <= unitNoise;
      require(isOne || std::abs(matrix(i, j)) <= unitNoise, "a permutation", i, j);
      inRow[i] += isOne;
      inColumn[j] += isOne;
    });
    const auto count = [&](const char *kind, PerLine &ones, Index lines) {
      for (Index i = 0; i < lines && !violation; ++i)
        if (ones[i] != 1)
          report("a permutation", fmt::format("{} {} has {} ones", kind, i, ones[i]));
    };
    count("row", inRow, matrix.rows);
    count("column", inColumn, matrix.columns);
  }

  /// Q'Q x = x for one irregular x, which costs two passes where forming Q'Q would cost n.
  void inspectOrthonormal(bool rows) {
    const Index count = rows ? matrix.rows : matrix.columns;
    const auto probe = [](Index k) {
      return (1 + std::fmod(std::sqrt(2.0) * static_cast<double>(k), 1)) * (k % 3 ? 1 : -1);
    };
    PerLine probes(count);
    PerLine image(rows ? matrix.columns : matrix.rows);
    PerLine back(count);
    matrix.forEach([&](Index i, Index j) {
      double &x = probes[rows ? i : j];
      x = x == 0 ? probe(rows ? i : j) : x;
      image[rows ? j : i] += matrix(i, j) * x;
    });
    matrix.forEach(
        [&](Index i, Index j) { back[rows ? i : j] += matrix(i, j) * image[rows ? j : i]; });
    const char *kind = rows ? "row" : "column";
    for (Index k = 0; k < count; ++k)
      if (!(std::abs(back[k] - probe(k)) <= 8 * tolerance))
        return report(fmt::format("to have orthonormal {}s", kind),
                      fmt::format("{} {} is not a unit vector orthogonal to the others", kind, k));
  }

  const std::string &name;
  const Properties &has;
  const Matrix &matrix;
  size_t rank;
  Noise noise;
  /// An error that the caller allows in every element.
  double extra;
  /// What rounding may leave in a matrix of zeros and ones.
  double unitNoise;
  /// The relative error allowed in what a factorization or an inversion produced.
  double tolerance;
  std::optional<std::string> violation;
};

std::optional<std::string> inspectTensor(const Operand &operand, const Array &array) {
  for (Index offset = 0; operand.properties.positive && offset < array.size(); ++offset)
    if (!(array.get(offset) > 0))
      return fmt::format("{0} is declared positive, but {0}{1} is {2:.9g}", operand.name,
                         formatSubscripts(array, offset), array.get(offset));
  return std::nullopt;
}

} // namespace

std::optional<std::string> findVisibleViolation(const Operand &operand, const Array &array,
                                                std::optional<Band> compact, double noise) {
  std::optional<std::string> violation;
  if (operand.definiteModes)
    readMatrices(operand, array, [&](const Operand &one, const Array &matrix) {
      violation = findVisibleViolation(one, matrix, std::nullopt, noise);
      return !violation;
    });
  if (violation || operand.properties == Properties())
    return violation;
  if (array.rank() > 2)
    return inspectTensor(operand, array);
  const StoredMatrix<const Array> matrix(array, compact);
  const double epsilon = std::max(getEpsilon(operand.type), getEpsilon(array.type()));
  return Inspector(operand, matrix, compact ? 2 : array.rank(), epsilon, noise).inspect();
}

std::optional<std::string> findVisibleViolation(const Operand &operand, const SparseValue &value) {
  if (value.extents().size() != 2 || operand.properties == Properties())
    return std::nullopt;
  const EntryList matrix(value);
  return Inspector(operand, matrix, 2, getEpsilon(operand.type), 0).inspect();
}

} // namespace texc::api
