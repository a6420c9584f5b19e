#include "compiler/Driver/Inputs/HardOperand.h"

#include "compiler/Api/Operands/Stack.h"

#include "compiler/Api/Operands/StoredMatrix.h"
#include "compiler/Driver/Inputs/RandomOperand.h"

#include <cmath>

namespace texc::driver {
namespace {

using Subscripts = std::span<const Index>;
using Update = llvm::function_ref<double(Subscripts at, double value)>;

/// The elements of an array that may be nonzero. A scalar and a vector count as matrices.
class DenseEntries {
public:
  DenseEntries(const Operand &operand, Array &array)
      : extents(array.extents()), array(array), matrix(array, operand.compact),
        band(operand.properties.band) {
    if (array.rank() <= 2)
      extents = {matrix.rows, matrix.columns};
  }

  bool isFull() const {
    return array.rank() > 2 ||
           (band.contains(matrix.rows - 1, 0) && band.contains(0, matrix.columns - 1));
  }

  void update(Update update) {
    if (array.rank() <= 2)
      return matrix.forEach(
          [&](Index i, Index j) { matrix.set(i, j, update(std::array{i, j}, matrix(i, j))); },
          band);
    const std::vector<Index> strides = array.strides();
    std::vector<Index> at(array.rank());
    for (Index offset = 0; offset < array.size(); ++offset) {
      for (size_t mode = 0; mode < at.size(); ++mode)
        at[mode] = offset / strides[mode] % extents[mode];
      array.set(offset, update(at, array.get(offset)));
    }
  }

  std::vector<Index> extents;

private:
  Array &array;
  StoredMatrix<Array> matrix;
  Band band;
};

class SparseEntries {
public:
  SparseEntries(const Operand &operand, SparseValue &value)
      : extents(value.extents()), value(value), type(operand.type) {}

  static bool isFull() { return false; }

  void update(Update update) {
    SparseValue::Entries entries;
    value.forEach([&](Subscripts at, double element) { entries.add(at, update(at, element)); });
    value = SparseValue(extents, type, value.isWide(), entries);
  }

  std::vector<Index> extents;

private:
  SparseValue &value;
  ElementType type;
};

Index countModes(const std::vector<Index> &extents) {
  return std::ranges::count_if(extents, [](Index extent) { return extent > 1; });
}

bool isOnDiagonal(Subscripts at) { return at.size() == 2 && at[0] == at[1]; }

/// From 1 down to 10^-orders, in equal ratios.
double grade(Index position, Index count, double orders) {
  return std::pow(10, -orders * static_cast<double>(position) /
                          static_cast<double>(std::max<Index>(count - 1, 1)));
}

} // namespace

Hardener::Hardener(DataKind kind, std::uint64_t seed)
    : kind(kind), seed(seed), random(~seed), severity(seed % 4 == 0 ? 1 : uniform(random, 0, 1)) {}

bool Hardener::picks(const Operand &operand) {
  const Properties &has = operand.properties;
  return kind != DataKind::WellConditioned && !has.permutation && !has.orthonormalColumns &&
         !has.orthonormalRows && (seed % 4 < 2 || random() % 2 == 0);
}

double Hardener::getOrders(const Operand &operand, double least, double most) const {
  return (least + (severity * (most - least))) * byPrecision(operand.type, 0.4, 1.0);
}

void Hardener::harden(const Operand &operand, Array &value) {
  if (operand.definiteModes)
    return changeMatrices(operand, value,
                          [&](const Operand &one, Array &matrix) { harden(one, matrix); });
  if (value.size() == 0 || operand.isCount || !picks(operand))
    return;
  const Properties &has = operand.properties;
  DenseEntries entries(operand, value);
  if (kind == DataKind::IllConditioned && value.rank() == 2 && !operand.compact &&
      entries.isFull() && !has.positive && !has.unitDiagonal)
    gradeSpectrum(operand, value);
  else
    change(operand, entries);
}

void Hardener::harden(const Operand &operand, SparseValue &value) {
  SparseEntries entries(operand, value);
  if (value.nonzeros() > 0 && picks(operand))
    change(operand, entries);
}

template <class Entries>
void Hardener::change(const Operand &operand, Entries &entries) {
  if (kind == DataKind::Offset)
    // A vector near 1 is what takes the mean of a matrix, or spreads it.
    offset(operand, entries, seed % 2 == 0 && entries.extents.back() > 1);
  else if (kind == DataKind::BadlyScaled)
    scale(operand, entries);
  else if (countModes(entries.extents) > 1)
    makeNearlySingular(operand, entries);
}

template <class Entries>
void Hardener::offset(const Operand &operand, Entries &entries, bool hasLargeMean) {
  const Properties &has = operand.properties;
  const double spread = std::pow(10, -getOrders(operand, 3, 8));
  const double mean = hasLargeMean && !has.unitDiagonal ? 1 / spread : 1;
  // Ones are semidefinite if they fill the matrix or its diagonal, but not in other patterns.
  const bool isDiagonalOnly = has.semidefinite && !entries.isFull();
  entries.update([&](Subscripts at, double value) {
    if (has.unitDiagonal && isOnDiagonal(at))
      return value;
    return mean * ((isDiagonalOnly && !isOnDiagonal(at) ? 0 : 1 - spread) + (spread * value));
  });
}

/// Scales that are all 1, all different, or 1 but for an outlier.
std::vector<double> Hardener::drawScales(Index count, double orders) {
  std::vector<double> scales(count, 1);
  const std::uint64_t pattern = count > 1 ? random() % 4 : 0;
  if (pattern == 1)
    scales[random() % count] = std::pow(10, random() % 2 ? -1.5 * orders : 1.5 * orders);
  else if (pattern > 1)
    for (double &scale : scales)
      scale = std::pow(10, uniform(random, -orders, orders));
  return scales;
}

/// Scales that all dimensions of one extent share, like the units of a model's variables. A
/// dimension has them or their reciprocals.
std::vector<double> Hardener::getUnits(const Operand &operand, Index count, size_t mode,
                                       double orders) {
  const bool isReciprocal = !operand.properties.symmetric &&
                            operand.properties.band != Band{0, 0} &&
                            (seed % 4 == 0 ? (mode == 0) == (seed % 8 == 0) : random() % 2 == 0);
  std::mt19937_64 shared(seed + count);
  std::vector<double> units(count);
  for (double &unit : units)
    unit = std::pow(10, uniform(shared, -orders, orders) * (isReciprocal ? -1 : 1));
  return units;
}

template <class Entries>
void Hardener::scale(const Operand &operand, Entries &entries) {
  const Properties &has = operand.properties;
  if (has.unitDiagonal && has.symmetric)
    return;
  const double orders = getOrders(operand, 3, 9);
  const auto modes = static_cast<double>(countModes(entries.extents));
  std::vector<std::vector<double>> scales;
  scales.reserve(entries.extents.size());
  for (const Index extent : entries.extents)
    scales.push_back(seed % 2 == 0 && extent > 1
                         ? getUnits(operand, extent, scales.size(), orders / std::max(modes, 2.0))
                         : drawScales(extent, orders / std::max(modes, 1.0)));
  // Only in one draw, since a program that inverts the matrix asserts that it is definite.
  if (has.semidefinite && !has.definite && !has.fullRank && !has.positive && !has.unitDiagonal &&
      seed % 8 == 4)
    scales[0][random() % scales[0].size()] = 0;
  if (has.symmetric && scales.size() == 2)
    scales[1] = scales[0];
  if (has.unitDiagonal && scales.size() == 2)
    for (size_t i = 0; i < std::min(scales[0].size(), scales[1].size()); ++i)
      scales[1][i] = 1 / scales[0][i];
  const bool scalesWhole = !has.unitDiagonal && (modes == 0 || (seed % 4 != 0 && random() % 2));
  const double whole = scalesWhole ? std::pow(10, uniform(random, -orders, orders)) : 1;
  entries.update([&](Subscripts at, double value) {
    double factor = 1;
    for (size_t mode = 0; mode < at.size(); ++mode)
      factor *= scales[mode][at[mode]];
    return has.unitDiagonal && isOnDiagonal(at) ? value : value * whole * factor;
  });
}

/// For a pattern or signs that rotations would spoil.
template <class Entries>
void Hardener::makeNearlySingular(const Operand &operand, Entries &entries) {
  const Properties &has = operand.properties;
  // A sparse matrix without properties may lack its diagonal, and becomes nearly of rank one.
  if (entries.extents.size() != 2 || entries.isFull() || has == Properties())
    return offset(operand, entries, /*hasLargeMean=*/false);
  const double orders = getOrders(operand, 4, 12);
  const Index order = std::ranges::min(entries.extents);
  const bool isTriangular = has.band.lower == 0 || has.band.upper == 0;
  if (has.unitDiagonal) {
    // The inverse of a triangle grows along each column by the factor 1 + growth.
    const double growth = std::pow(10, orders / static_cast<double>(std::max<Index>(order, 8))) - 1;
    if (isTriangular && !has.symmetric)
      entries.update([&](Subscripts at, double value) {
        return isOnDiagonal(at) ? value
                                : (has.positive ? growth : -growth) * uniform(random, 0.5, 1);
      });
    return;
  }
  if (isTriangular) {
    const auto weak = static_cast<Index>(random() % order);
    const bool isDiagonal = has.band.lower == has.band.upper;
    return entries.update([&](Subscripts at, double value) {
      if (isDiagonal)
        return value * grade(at[0], order, orders);
      return isOnDiagonal(at) && at[0] == weak ? value * std::pow(10, -orders) : value;
    });
  }
  // Like the Laplacian of a graph, with a diagonal that is only just dominant.
  std::vector<double> sums(entries.extents[0]);
  entries.update([&](Subscripts at, double value) {
    sums[at[0]] += isOnDiagonal(at) ? 0 : std::abs(value);
    return has.positive ? value : -std::abs(value);
  });
  entries.update([&](Subscripts at, double value) {
    return isOnDiagonal(at) ? sums[at[0]] + std::pow(10, -orders) : value;
  });
}

/// A D Q, or Q' D A D Q if A is symmetric, where D is graded and Q orthogonal.
void Hardener::gradeSpectrum(const Operand &operand, Array &value) {
  const bool isSymmetric = operand.properties.symmetric;
  const double orders = getOrders(operand, 4, 12) / (isSymmetric ? 2 : 1);
  Array work = value.converted(ElementType::F64, value.layout());
  const StoredMatrix matrix(work, std::nullopt);
  const bool mixesRows = matrix.rows < matrix.columns;
  const Index order = std::min(matrix.rows, matrix.columns);
  std::vector<double> grades(order);
  for (Index i = 0; i < order; ++i)
    grades[i] = grade(i, order, orders);
  matrix.forEach([&](Index i, Index j) {
    matrix.set(i, j, matrix(i, j) * grades[mixesRows ? i : j] * (isSymmetric ? grades[i] : 1));
  });
  mixOrthogonally(matrix, mixesRows, isSymmetric, random);
  value = work.converted(value.type(), value.layout());
}

} // namespace texc::driver
