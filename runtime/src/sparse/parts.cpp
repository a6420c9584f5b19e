#include "texc/sparse/parts.hpp"

#include "host/team.hpp"
#include "sparse/for_each.hpp"
#include "texc/workspace.hpp"

namespace texc::detail {

int partsFor(Index work) {
  // Waking a thread takes about as long as this many multiply-adds on sparse data.
  constexpr Index leastShare = 4096;
  return host::teamFor(static_cast<double>(work) / leastShare);
}

void runParts(int parts, const void *body, void (*run)(const void *, int)) {
  if (parts == 1)
    return run(body, 0);
  parallelFor(parts, [=](Index part) { run(body, static_cast<int>(part)); });
}

template <class T>
void sumParts(int parts, T *result, Index size, const void *body,
              void (*run)(const void *, int, T *)) {
  if (parts == 1)
    return run(body, 0, result);
  static thread_local Workspace memory;
  // The gap keeps small sums in cache lines of their own.
  const Index stride = (size + 31) / 16 * 16;
  T *const sums = memory.view<T>(stride, parts - 1).data();
  runParts(parts, [&](int part) {
    T *const sum = part == 0 ? result : sums + ((part - 1) * stride);
    if (part > 0)
      std::fill_n(sum, size, T{0});
    run(body, part, sum);
  });
  const int adders = partsFor(size * (parts - 1) / 4);
  runParts(adders, [&](int adder) {
    const auto [begin, end] = evenPart(size, adder, adders);
    for (const T *sum = sums; sum != sums + ((parts - 1) * stride); sum += stride)
      for (Index p = begin; p < end; ++p)
        result[p] += sum[p];
  });
}

template void sumParts(int, float *, Index, const void *, void (*)(const void *, int, float *));
template void sumParts(int, double *, Index, const void *, void (*)(const void *, int, double *));

} // namespace texc::detail
