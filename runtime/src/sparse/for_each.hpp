// Parallel loops over positions.
#pragma once

#include "texc/sparse/parts.hpp"

#include <atomic>
#include <vector>

namespace texc::detail {

/// One of `parts` equal pieces of [0, count).
inline Range evenPart(Index count, Index part, Index parts) {
  return {count * part / parts, count * (part + 1) / parts};
}

/// Calls `body(p)` for each p in [0, count), in parallel if that pays.
template <class Body>
void forEach(Index count, const Body &body) {
  const int parts = partsFor(count);
  runParts(parts, [&](int part) {
    const Body local = body;
    const auto [begin, end] = evenPart(count, part, parts);
    for (Index p = begin; p < end; ++p)
      local(p);
  });
}

/// Calls `body(thread, task)` for each task in [0, count), on whichever thread is free.
template <class Body>
void forEachTask(Index count, int parts, const Body &body) {
  std::atomic<Index> next = 0;
  runParts(parts, [&](int thread) {
    for (Index task = next++; task < count; task = next++)
      body(thread, task);
  });
}

/// How many p in [0, count) pass `test`. Unlike a search, this runs in vectors.
template <class Test>
Index countIf(Index count, const Test &test) {
  // So that the lanes of the counter are as narrow as those of the indices.
  constexpr Index block = Index{1} << 20;
  const int parts = partsFor(count);
  std::atomic<Index> total = 0;
  runParts(parts, [&](int part) {
    const auto [begin, end] = evenPart(count, part, parts);
    for (Index first = begin; first < end; first += block) {
      const Index last = std::min(first + block, end);
      int passed = 0;
      for (Index p = first; p < last; ++p)
        passed += test(p) ? 1 : 0;
      total += passed;
    }
  });
  return total;
}

/// The first p in [0, count) that passes `test`, or `count`.
template <class Test>
Index findFirst(Index count, const Test &test) {
  const int parts = partsFor(count);
  std::vector<Index> found(parts, count);
  runParts(parts, [&](int part) {
    auto [p, end] = evenPart(count, part, parts);
    while (p < end && !test(p))
      ++p;
    if (p < end)
      found[part] = p;
  });
  return std::ranges::min(found);
}

} // namespace texc::detail
