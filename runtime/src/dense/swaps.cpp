#include "dense/swaps.hpp"

#include "instantiate.hpp"

namespace texc::dense {

template <class T>
void swapRows(View<T, 2> a, RowNumbersInput swaps, Range rows) {
  forEachRange(a.extent(1), 16, 4 * rows.size() * a.extent(1), [=](Range columns) {
    for (Index j = columns.begin; j < columns.end; ++j) {
      T *column = &a(0, j);
      const T *next = &a(0, std::min(j + 1, columns.end - 1));
      for (Index k = rows.begin; k < rows.end; ++k) {
        const Index other = swaps(k) - 1;
        __builtin_prefetch(next + other);
        std::swap(column[k], column[other]);
      }
    }
  });
}

void swapsToRowNumbers(RowNumbersInput swaps, RowNumbers p) {
  for (std::int32_t i = 0; i < p.size(); ++i)
    p(i) = i;
  for (Index i = 0; i < p.size(); ++i)
    std::swap(p(i), p(swaps(i) - 1));
}

TEXC_INSTANTIATE(swapRows);

} // namespace texc::dense
