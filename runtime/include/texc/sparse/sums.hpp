// The sums inside sparse loops. A compiler may not reorder a sum, so these spell out its
// independent parts. The order of additions depends only on the number of terms.
#pragma once

#include "texc/loops.hpp"

#include <cstring>

namespace texc {
namespace detail {

template <class T, Index Width>
struct Lanes {
  // NOLINTNEXTLINE(modernize-use-using): GCC ignores the attribute on a dependent alias.
  typedef T Vector __attribute__((vector_size(Width * sizeof(T))));

  template <class Term>
  [[gnu::always_inline]] void add(Index first, const Term &term) {
    Vector terms{};
    for (Index lane = 0; lane < Width; ++lane)
      terms[lane] = term(first + lane);
    sums += terms;
  }

  /// The sum of the lanes and of the terms [next, count), which are fewer than the lanes.
  template <class Term>
  [[gnu::always_inline]] T finish(Index next, Index count, const Term &term) const {
    if constexpr (Width == 2) {
      return next < count ? sums[0] + sums[1] + term(next) : sums[0] + sums[1];
    } else {
      std::array<Lanes<T, Width / 2>, 2> halves;
      std::memcpy(halves.data(), this, sizeof(halves));
      halves[0].sums += halves[1].sums;
      if (next + (Width / 2) <= count) {
        halves[0].add(next, term);
        next += Width / 2;
      }
      return halves[0].finish(next, count, term);
    }
  }

  Vector sums;
};

} // namespace detail

/// term(0) + ... + term(count - 1), for terms that read contiguous rows.
template <class Term>
[[gnu::always_inline]] inline auto sumOverRow(Index count, const Term &term) {
  using T = decltype(term(0));
  constexpr Index width = 64 / sizeof(T);
  return detail::sumInPieces<width>(0, count,
                                    [&](Index next, Index end) __attribute__((always_inline)) {
                                      detail::Lanes<T, width> lanes{};
                                      for (; next + width <= end; next += width)
                                        lanes.add(next, term);
                                      return lanes.finish(next, end, term);
                                    });
}

/// term(begin) + ... + term(end - 1), for terms that gather. There are often only a few.
template <class Term>
[[gnu::always_inline]] inline auto sumOverEntries(Index begin, Index end, const Term &term) {
  return detail::sumInPieces<4>(begin, end,
                                [&](Index p, Index stop) __attribute__((always_inline)) {
                                  decltype(term(0)) first = 0;
                                  auto second = first;
                                  auto third = first;
                                  auto fourth = first;
#pragma GCC unroll 1
                                  for (; p + 4 <= stop; p += 4) {
                                    first += term(p);
                                    second += term(p + 1);
                                    third += term(p + 2);
                                    fourth += term(p + 3);
                                  }
#pragma GCC unroll 1
                                  for (; p < stop; ++p)
                                    first += term(p);
                                  return (first + second) + (third + fourth);
                                });
}

/// The same for `term(p, prefetches)`, which gets `scattered` as a constant, so that no entry pays
/// for a test.
template <class Term>
[[gnu::always_inline]] inline auto sumOverEntries(Index begin, Index end, bool scattered,
                                                  const Term &term) {
  if (!scattered)
    return sumOverEntries(begin, end, [&](Index p) { return term(p, std::false_type()); });
  // Memory sets the pace, and the end of a second loop would be one more misprediction.
  return detail::sumInPieces<1>(begin, end,
                                [&](Index p, Index stop) __attribute__((always_inline)) {
                                  decltype(term(0, std::true_type())) total = 0;
#pragma GCC unroll 1
                                  for (; p < stop; ++p)
                                    total += term(p, std::true_type());
                                  return total;
                                });
}

} // namespace texc
