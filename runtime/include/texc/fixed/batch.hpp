// A batch of small problems, a group at a time. Each problem of a group has one lane of every
// vector.
#pragma once

#include "texc/fixed/matrix.hpp"
#include "texc/loops.hpp"
#include "texc/status.hpp"

namespace texc::TEXC_FIXED {

/// Where the first problem's operand lies in the array of the batch, in elements.
struct Place {
  Index offset = 0;
  Index down = 1;
  Index across = 0;
  /// The stride from one problem to the next.
  Index next = 1;
};

template <class T>
struct Group {
  using Values = typename Lanes<T>::Values;
  static constexpr Index width = Lanes<T>::width;

  /// Spare lanes repeat the last problem, and so fail only if that does.
  template <Form F>
  TEXC_INLINE void load(const auto &batch, Place place, Ref<Lanes<T>, F> to) const {
    const T *const from = batch.data() + place.offset + (first * place.next);
    if (count == width && isContiguous<F>(place))
      return forSquares<F>([&]<Index Count>(Index n) TEXC_INLINE {
        Values square[width];
        forEach<width>([&](Index lane) TEXC_INLINE {
          square[lane] = loadPack<width, Count>(from + n + (lane * place.next));
          // The processor does not foresee the next group's lines from so many short runs.
          if (F.rows * F.columns >= 2 * width)
            fetch(from, (width * (place.next + n)) + (lane * width), 1);
        });
        transposeSquare<width>(square);
        forEach<Count>([&](Index k) TEXC_INLINE { to[n + k].values = square[k]; });
      });
    forElements<F>(place, [&](Index n, Index at) TEXC_INLINE {
      to[n].values = count == width && place.next == 1 ? loadPack<width>(from + at)
                                                       : gather(from + at, place.next, count);
    });
  }

  template <Form F>
  TEXC_INLINE void store(Ref<Lanes<T>, F> from, const auto &batch, Place place) const {
    T *const to = batch.data() + place.offset + (first * place.next);
    if (count == width && isContiguous<F>(place))
      return forSquares<F>([&]<Index Count>(Index n) TEXC_INLINE {
        Values square[width]{};
        forEach<Count>([&](Index k) TEXC_INLINE { square[k] = from[n + k].values; });
        transposeSquare<width>(square);
        forEach<width>([&](Index lane) TEXC_INLINE {
          storePack<width, Count>(square[lane], to + n + (lane * place.next));
        });
      });
    forElements<F>(place, [&](Index n, Index at) TEXC_INLINE {
      if (count == width && place.next == 1)
        storePack<width>(from[n].values, to + at);
      else
        scatter(from[n].values, to + at, place.next, count);
    });
  }

  /// `condition ? yes : no`, for each problem.
  TEXC_INLINE static Lanes<T> choose(auto condition, Lanes<T> yes, Lanes<T> no) {
    return select(condition, yes, no);
  }

  /// A function of numbers, for each problem.
  TEXC_INLINE static Lanes<T> each(const auto &function, auto... arguments) {
    return eachLane(function, Lanes<T>(arguments)...);
  }

  Index first;
  Index count;

private:
  template <Form F>
  TEXC_INLINE static bool isContiguous(Place place) {
    return place.next != 1 && (F.rows == 1 || place.down == 1) &&
           (F.columns == 1 || place.across == F.rows);
  }

  template <Form F>
  TEXC_INLINE static void forSquares(const auto &body) {
    forBlocks<F.rows * F.columns, width, (F.rows * F.columns <= 36)>(body);
  }

  template <Form F>
  TEXC_INLINE static void forElements(Place place, const auto &body) {
    forEach<F.rows * F.columns, (F.rows * F.columns <= 36)>([&](Index n) TEXC_INLINE {
      body(n, (n % F.rows * place.down) + (n / F.rows * place.across));
    });
  }

  [[gnu::noinline]] static Values gather(const T *from, Index stride, Index count) {
    Values values{};
    forEach<width>([&](Index lane)
                       TEXC_INLINE { values[lane] = from[std::min(lane, count - 1) * stride]; });
    return values;
  }

  [[gnu::noinline]] static void scatter(Values values, T *to, Index stride, Index count) {
    for (Index lane = 0; lane < count; ++lane)
      to[lane * stride] = values[lane];
  }
};

/// Calls `body(group)` for the problems in [begin, end), until one fails.
template <class T>
Status forEachGroup(Index begin, Index end, const auto &body) {
  for (Index first = begin; first < end; first += Group<T>::width)
    if (Status status = body(Group<T>{first, std::min(Group<T>::width, end - first)}); !status) {
      status.cause.problem += status.cause.problem > 0 ? first : 0;
      return status;
    }
  return {};
}

#ifdef __cpp_exceptions
/// The same for [0, count), on the library's threads if there are at least `fewest` problems.
/// Throws for the first that fails.
template <class T>
void shareGroups(Index count, Index fewest, const auto &body) {
  const Index groups = packsFor(count, Group<T>::width);
  const Index shares = count < fewest ? 1 : threads();
  parallelFor(shares, [&](Index share) {
    const auto start = [&](Index number) { return groups * number / shares * Group<T>::width; };
    forEachGroup<T>(start(share), std::min(count, start(share + 1)), body).orThrow();
  });
}
#endif

} // namespace texc::TEXC_FIXED
