// Solves with banded factors. Each row depends on the one before it, so the work is vectorised
// across right-hand sides.
#include "dense/bands.hpp"
#include "dense/scratch.hpp"
#include "instantiate.hpp"
#include "texc/band.hpp"

namespace texc {
using namespace dense;
namespace {

/// `Width` right-hand sides, with the elements of each row adjacent.
template <class T, Index Width>
class Panel {
public:
  using Row = std::array<T, Width>;

  explicit Panel(T *data) : data_(data) {}

  Row load(Index i) const {
    Row row;
    std::copy_n(data_ + (i * Width), Width, row.begin());
    return row;
  }

  void store(Index i, const Row &row) const { std::ranges::copy(row, data_ + (i * Width)); }

  void swap(Index i, Index k) const {
    const Row row = load(i);
    store(i, load(k));
    store(k, row);
  }

  /// Row i becomes `factor` (row i - the sum over `rows` of `weight(k)` row k).
  template <class Weight>
  void eliminate(Index i, Range rows, const Weight &weight, T factor = 1) const {
    Row row = load(i);
    for (Index k = rows.begin; k < rows.end; ++k) {
      const T multiple = weight(k);
      for (Index j = 0; j < Width; ++j)
        row[j] -= multiple * data_[(k * Width) + j];
    }
    for (T &element : row)
      element *= factor;
    store(i, row);
  }

private:
  T *data_;
};

template <class T, Index Width>
void substitute(Band<const T> t, Panel<T, Width> x) {
  const Index n = orderOf(t);
  const bool forward = t.upper == 0;
  for (Index step = 0; step < n; ++step) {
    const Index i = forward ? step : n - 1 - step;
    const Range known =
        forward ? Range{bandColumns(t, i).begin, i} : Range{i + 1, bandColumns(t, i).end};
    x.eliminate(i, known, [&](Index k) { return t.matrix(i, k); }, 1 / t.matrix(i, i));
  }
}

template <class T, Index Width>
void solveFactored(Band<const T> factors, RowNumbersInput swaps, Panel<T, Width> x) {
  const Band<const T> lu = factors.isTransposed ? transposed(factors) : factors;
  const Band<const T> u{lu.matrix, 0, lu.upper, false};
  if (factors.isTransposed) {
    substitute(transposed(u), x);
    for (Index k = orderOf(lu) - 1; k >= 0; --k) {
      x.eliminate(k, {k + 1, bandRows(lu, k).end}, [&](Index i) { return lu.matrix(i, k); });
      x.swap(k, swaps(k));
    }
    return;
  }
  for (Index k = 0; k < orderOf(lu); ++k) {
    x.swap(k, swaps(k));
    for (Index i = k + 1; i < bandRows(lu, k).end; ++i)
      x.eliminate(i, {k, k + 1}, [&](Index) { return lu.matrix(i, k); });
  }
  substitute(u, x);
}

/// Calls `solve(panel)` for each `Width` columns of alpha B, and writes them back.
template <Index Width, class T, class Solve>
void solvePanels(T alpha, View<T, 2> b, const Solve &solve) {
  const Index m = b.extent(0);
  const Index panels = ceilDiv(b.extent(1), Width);
  const Index team = teamForElements(b.size(), panels);
  Scratch scratch;
  const auto buffers = scratch.array<T>(m * Width, team);
  parallelFor(team, [&](Index thread) {
    const auto panel = rowMajor(&buffers(0, thread), m, Width);
    for (Index left = thread * Width; left < b.extent(1); left += team * Width) {
      const Index count = std::min(Width, b.extent(1) - left);
      copyPart(columnRange(b, left, count), columnRange(panel, 0, count), Part::All);
      scale(0, columnRange(panel, count, Width - count));
      solve(Panel<T, Width>(panel.data()));
      scale(alpha, columnMajor(panel.data(), m * Width, 1));
      copyPart(columnRange(panel, 0, count), columnRange(b, left, count), Part::All);
    }
  });
}

template <class T, class Solve>
void solveColumns(T alpha, View<T, 2> b, const Solve &solve) {
  if (b.size() == 0)
    return;
  if (b.extent(1) < 4)
    solvePanels<1>(alpha, b, solve);
  else
    solvePanels<128 / sizeof(T)>(alpha, b, solve);
}

} // namespace

template <class T>
void tbsm(Scalar<T> alpha, BandInput<T> t, View<T, 2> b) {
  if (t.lower + t.upper == 0)
    forEachElement(b, Part::All,
                   [=, d = diagonal(t)](Index i, Index j) { b(i, j) = alpha * b(i, j) / d(i); });
  else
    solveColumns(alpha, b, [&](auto panel) { substitute(t, panel); });
}

template <class T>
void bandSolve(Scalar<T> alpha, BandInput<T> factors, RowNumbersInput swaps, View<T, 2> b) {
  solveColumns(alpha, b, [&](auto panel) { solveFactored(factors, swaps, panel); });
}

TEXC_INSTANTIATE(tbsm);
TEXC_INSTANTIATE(bandSolve);

} // namespace texc
