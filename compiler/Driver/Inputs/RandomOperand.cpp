#include "compiler/Driver/Inputs/RandomOperand.h"

#include "compiler/Api/Operands/Stack.h"

#include <cmath>
#include <numeric>

namespace texc::driver {
namespace {

std::vector<Index> shuffled(Index count, std::mt19937_64 &random) {
  std::vector<Index> order(count);
  std::iota(order.begin(), order.end(), 0);
  for (Index i = count - 1; i > 0; --i)
    std::swap(order[i], order[random() % (i + 1)]);
  return order;
}

void rotate(const StoredMatrix<Array> &matrix, Index first, Index second, double angle, bool rows) {
  const double cosine = std::cos(angle);
  const double sine = std::sin(angle);
  for (Index k = 0; k < (rows ? matrix.columns : matrix.rows); ++k) {
    const auto [i, j] = rows ? std::pair(first, k) : std::pair(k, first);
    const auto [p, q] = rows ? std::pair(second, k) : std::pair(k, second);
    const double x = matrix(i, j);
    const double y = matrix(p, q);
    matrix.set(i, j, (cosine * x) - (sine * y));
    matrix.set(p, q, (sine * x) + (cosine * y));
  }
}

class MatrixFiller {
public:
  MatrixFiller(const Operand &operand, Array &zeros, std::mt19937_64 &random)
      : has(operand.properties), matrix(zeros, operand.compact), random(random),
        order(std::min(matrix.rows, matrix.columns)) {}

  void fill() {
    if (has.permutation)
      return fillPermutation();
    if (!has.orthonormalColumns && !has.orthonormalRows)
      return fillDominant();
    for (Index i = 0; i < order; ++i)
      matrix.set(i, i, has.unitDiagonal ? 1 : sign());
    if (isDiagonalFree())
      mixOrthogonally(matrix, /*rows=*/matrix.rows > matrix.columns, has.symmetric, random);
  }

private:
  /// Whether the large elements may leave the diagonal.
  bool isDiagonalFree() const {
    return has.band.contains(matrix.rows - 1, 0) && has.band.contains(0, matrix.columns - 1) &&
           !has.unitDiagonal && !has.semidefinite;
  }

  double sign() { return has.positive || has.semidefinite || random() % 2 ? 1 : -1; }

  void fillPermutation() {
    const std::vector<Index> cycle = shuffled(order, random);
    for (Index i = 0; i < order; ++i) {
      const Index next = has.symmetric ? std::min(i ^ 1, order - 1) : (i + 1) % order;
      matrix.set(cycle[i], cycle[isDiagonalFree() ? next : i], 1);
    }
  }

  /// Noise of norm about 1/2, and one element between 1 and 2 in each row and column.
  void fillDominant() {
    const Index longest = std::max(matrix.rows, matrix.columns);
    const auto width = static_cast<double>(std::min(
        longest, std::min(has.band.lower, longest) + std::min(has.band.upper, longest) + 1));
    // Noise of one sign adds up, and so may that of a narrow band; otherwise it mostly cancels.
    const double bound = has.positive || width < 16 ? 0.7 / width : 0.4 / std::sqrt(width);
    matrix.forEach(
        [&](Index i, Index j) {
          matrix.set(i, j,
                     has.symmetric && i < j
                         ? matrix(j, i)
                         : uniform(random, has.positive ? bound / 8 : -bound, bound));
        },
        has.band);
    const std::vector<Index> rows = shuffled(order, random);
    const bool scatter = isDiagonalFree() && !has.symmetric;
    for (Index j = 0; j < order; ++j)
      matrix.set(scatter ? rows[j] : j, j, has.unitDiagonal ? 1 : sign() * uniform(random, 1, 2));
  }

  const Properties &has;
  StoredMatrix<Array> matrix;
  std::mt19937_64 &random;
  Index order;
};

Index chooseNonzeros(const Operand &operand, const std::vector<Index> &extents) {
  double elements = 1;
  for (const Index extent : extents)
    elements *= static_cast<double>(extent);
  const Index wanted = operand.nonzeros.value_or(10 * std::ranges::max(extents));
  return static_cast<Index>(std::min(static_cast<double>(wanted), std::ceil(elements / 4)));
}

SparseValue::Entries drawStructured(const Properties &has, Index rows, Index columns, Index count,
                                    std::mt19937_64 &random) {
  SparseValue::Entries entries;
  const Index order = std::min(rows, columns);
  if (has.permutation || has.orthonormalColumns || has.orthonormalRows) {
    const bool isFree = has.band.contains(rows, 0) && has.band.contains(0, columns) &&
                        !has.symmetric && !has.unitDiagonal;
    const std::vector<Index> targets = shuffled(order, random);
    for (Index i = 0; i < order; ++i)
      entries.add(std::array{i, isFree ? targets[i] : i}, 1);
    return entries;
  }
  // The elements of a row add up to about a third of its diagonal one.
  const double bound = std::min(0.3, 0.3 * static_cast<double>(rows) / static_cast<double>(count));
  for (Index drawn = order; drawn < count; drawn += has.symmetric ? 2 : 1) {
    const auto i = static_cast<Index>(random() % rows);
    const Index first = std::max<Index>(0, i - has.band.lower);
    const Index end = std::min(columns, i + has.band.upper + 1);
    const Index j = first < end ? first + static_cast<Index>(random() % (end - first)) : i;
    if (i == j)
      continue;
    entries.add(std::array{i, j}, uniform(random, has.positive ? bound / 8 : -bound, bound));
    if (has.symmetric)
      entries.add(std::array{j, i}, entries.values.back());
  }
  for (Index i = 0; i < order; ++i)
    entries.add(std::array{i, i}, has.unitDiagonal ? 1 : uniform(random, 1, 2));
  return entries;
}

} // namespace

double uniform(std::mt19937_64 &random, double low, double high) {
  return low + ((high - low) * static_cast<double>(random() >> 11) * 0x1p-53);
}

/// Rounds of plane rotations of random pairs; after log n of them no element is left zero.
void mixOrthogonally(const StoredMatrix<Array> &matrix, bool rows, bool isSymmetric,
                     std::mt19937_64 &random) {
  const Index count = rows ? matrix.rows : matrix.columns;
  for (Index reach = 1; reach < 4 * count; reach *= 2) {
    const std::vector<Index> pairs = shuffled(count, random);
    for (Index i = 0; i + 1 < count; i += 2) {
      const double angle = uniform(random, 0.4, 1.2);
      rotate(matrix, pairs[i], pairs[i + 1], angle, rows);
      if (isSymmetric)
        rotate(matrix, pairs[i], pairs[i + 1], angle, !rows);
    }
  }
  if (isSymmetric)
    matrix.forEach([&](Index i, Index j) { matrix.set(j, i, matrix(i, j)); }, {.upper = 0});
}

SparseValue drawSparse(const Operand &operand, const std::vector<Index> &extents,
                       std::mt19937_64 &random) {
  const Index count = chooseNonzeros(operand, extents);
  const bool wide =
      std::max(count, std::ranges::max(extents)) > std::numeric_limits<int32_t>::max();
  const Properties &has = operand.properties;
  // A square matrix gets its diagonal, without which it could seldom be inverted.
  if (extents.size() == 2 && (has != Properties() || extents[0] == extents[1]))
    return {extents, operand.type, wide,
            drawStructured(has, extents[0], extents[1], count, random)};
  SparseValue::Entries entries;
  std::vector<Index> subscripts(extents.size());
  for (Index drawn = 0; drawn < count; ++drawn) {
    for (size_t mode = 0; mode < extents.size(); ++mode)
      subscripts[mode] = static_cast<Index>(random() % extents[mode]);
    entries.add(subscripts, uniform(random, has.positive ? 0.5 : -1, 1));
  }
  return {extents, operand.type, wide, entries};
}

void fillRandomly(const Operand &operand, Array &zeros, std::mt19937_64 &random) {
  if (operand.definiteModes)
    return changeMatrices(operand, zeros, [&](const Operand &one, Array &matrix) {
      fillRandomly(one, matrix, random);
    });
  const Properties &has = operand.properties;
  const bool isStructured = operand.compact || has.orthonormalColumns || has.orthonormalRows ||
                            has.band.lower != Band::unlimited || has.unitDiagonal;
  if (zeros.rank() == 2 || (zeros.rank() < 2 && isStructured))
    return MatrixFiller(operand, zeros, random).fill();
  if (zeros.rank() == 0)
    return zeros.set(0, operand.isCount ? 2 : uniform(random, 2, 3));
  for (Index i = 0; i < zeros.size(); ++i)
    zeros.set(i, has.positive ? uniform(random, 0.5, 1.5) : uniform(random, -1, 1));
}

} // namespace texc::driver
