// The permutation of one box.

#include "contraction/kernels.hpp"
#include "simd/transpose-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace texc::contraction::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;

/// The two tensors are contiguous along different axes.
template <class T>
void permuteTransposing(const BoxPermutation<T> &box) {
  const Axis stored = box.stored;
  const Axis loaded = box.loaded;
  Prefetcher<T> prefetcher(box.ahead, std::ssize(box.placesA) * ceilDiv(stored.extent, lanes<T>) *
                                          ceilDiv(loaded.extent, lanes<T>));
  const Transposer<T> transposer(stored.extent, loaded.extent, stored.stride[A], loaded.stride[C]);
  for (std::size_t place = 0; place < box.placesA.size(); ++place)
    transposer.update(box.a + box.placesA[place], box.c + box.placesC[place], box.update,
                      [&] { prefetcher.step(); });
}

/// The fastest axis of the output is copied as it is.
template <class T>
void permuteRuns(const BoxPermutation<T> &box) {
  constexpr Index chunk = 8 * lanes<T>;
  const Axis axis = box.stored;
  const Update<T> update = box.update;
  Prefetcher<T> prefetcher(box.ahead, std::ssize(box.placesA) * ceilDiv(axis.extent, chunk));
  for (std::size_t place = 0; place < box.placesA.size(); ++place) {
    const T *source = box.a + box.placesA[place];
    T *target = box.c + box.placesC[place];
    for (Index i = 0; i < axis.extent; i += lanes<T>) {
      if (i % chunk == 0)
        prefetcher.step();
      const Index count = std::min(lanes<T>, axis.extent - i);
      if (axis.stride[C] == 1 && axis.stride[A] == 1)
        updateFirst(loadFirst(source + i, count), target + i, count, update);
      else if (axis.stride[C] == 1 && axis.stride[A] == 0)
        updateFirst(hn::Set(Tag<T>(), *source), target + i, count, update);
      else
        for (Index at = i; at < i + count; ++at)
          updateScalar(source[at * axis.stride[A]], target + (at * axis.stride[C]), update);
    }
  }
}

template <class T>
void permute(const BoxPermutation<T> &box) {
  if (box.loaded.extent > 1)
    permuteTransposing(box);
  else
    permuteRuns(box);
  if (box.update.streaming)
    hwy::FlushStream();
}

} // namespace texc::contraction::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
