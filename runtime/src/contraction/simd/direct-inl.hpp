// Products of boxes that are read where they lie. Several sites are summed at once, to hide the
// latency of the additions.

#include "contraction/kernels.hpp"
#include "simd/vector-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace texc::contraction::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;

/// How an input varies along a vector.
enum class Access : std::uint8_t { Contiguous, Constant, Strided };

/// Loads `count` lanes. The others are zero, unless the input is constant.
template <Access access, bool whole, class T>
HWY_INLINE Vector<T> loadLanes(const T *source, Index stride, Index count) {
  if constexpr (access == Access::Constant)
    return hn::Set(Tag<T>(), *source);
  else if constexpr (access == Access::Strided)
    return loadStrided(source, stride, whole ? lanes<T> : count);
  else if constexpr (whole)
    return hn::LoadU(Tag<T>(), source);
  else
    return loadFirst(source, count);
}

template <class T, Access accessA, Access accessB>
class SiteGroup {
public:
  HWY_INLINE SiteGroup(const DirectProduct<T> &product, const Site *sites)
      : product_(product), sites_(sites) {
    TEXC_UNROLL
    for (Index s = 0; s < siteGroup; ++s) {
      a_[s] = product.a + sites[s].offset[A];
      b_[s] = product.b + sites[s].offset[B];
      sums_[s] = hn::Zero(Tag<T>());
    }
  }

  /// Each site is a vector of the output.
  HWY_INLINE void multiplyLanewise() {
    bool whole = true;
    TEXC_UNROLL
    for (Index s = 0; s < siteGroup; ++s)
      whole &= sites_[s].lanes == lanes<T>;
    if (whole)
      sumLanewise<true>();
    else
      sumLanewise<false>();

    const Index stride = product_.vector.stride[C];
    const Update<T> update{product_.update.alpha, product_.update.beta};
    TEXC_UNROLL
    for (Index s = 0; s < siteGroup; ++s) {
      T *target = product_.c + sites_[s].offset[C];
      if (stride == 1)
        updateFirst(sums_[s], target, sites_[s].lanes, update);
      else
        updateStrided(sums_[s], target, stride, sites_[s].lanes, update);
    }
  }

  /// Each site is one element of the output, and the sum of a vector's lanes.
  HWY_INLINE void multiplyAndReduce() {
    const Axis &vector = product_.vector;
    for (std::size_t point = 0; point < product_.depthA.size(); ++point) {
      Index atA = product_.depthA[point];
      Index atB = product_.depthB[point];
      Index left = vector.extent;
      for (; left >= lanes<T>; left -= lanes<T>) {
        TEXC_UNROLL
        for (Index s = 0; s < siteGroup; ++s)
          sums_[s] = multiplyAdd<true>(s, atA, atB, lanes<T>);
        atA += lanes<T> * vector.stride[A];
        atB += lanes<T> * vector.stride[B];
      }
      if (left == 0)
        continue;
      // An idle lane would hold NaN if a constant input were infinite.
      const auto used = hn::FirstN(Tag<T>(), left);
      TEXC_UNROLL
      for (Index s = 0; s < siteGroup; ++s)
        sums_[s] = hn::IfThenElse(used, multiplyAdd<false>(s, atA, atB, left), sums_[s]);
    }
    TEXC_UNROLL
    for (Index s = 0; s < siteGroup; ++s)
      if (sites_[s].lanes > 0)
        updateScalar(hn::GetLane(hn::SumOfLanes(Tag<T>(), sums_[s])),
                     product_.c + sites_[s].offset[C], product_.update);
  }

private:
  template <bool whole>
  HWY_INLINE Vector<T> multiplyAdd(Index s, Index atA, Index atB, Index count) const {
    const Offsets &stride = product_.vector.stride;
    return hn::MulAdd(loadLanes<accessA, whole>(a_[s] + atA, stride[A], count),
                      loadLanes<accessB, whole>(b_[s] + atB, stride[B], count), sums_[s]);
  }

  template <bool whole>
  HWY_INLINE void sumLanewise() {
    for (std::size_t point = 0; point < product_.depthA.size(); ++point) {
      TEXC_UNROLL
      for (Index s = 0; s < siteGroup; ++s)
        sums_[s] =
            multiplyAdd<whole>(s, product_.depthA[point], product_.depthB[point], sites_[s].lanes);
    }
  }

  const DirectProduct<T> &product_;
  const Site *sites_;
  const T *a_[siteGroup];
  const T *b_[siteGroup];
  Vector<T> sums_[siteGroup];
};

template <class T, Access accessA, Access accessB>
void multiplySites(const DirectProduct<T> &product) {
  const bool reduce = product.vector.role() == Sum;
  Prefetcher<T> prefetcher(product.ahead, std::ssize(product.sites) / siteGroup);
  for (std::size_t first = 0; first < product.sites.size(); first += siteGroup) {
    prefetcher.step();
    SiteGroup<T, accessA, accessB> group(product, &product.sites[first]);
    if (reduce)
      group.multiplyAndReduce();
    else
      group.multiplyLanewise();
  }
}

template <class T>
void multiplyDirect(const DirectProduct<T> &product) {
  const Offsets &stride = product.vector.stride;
  if (stride[A] != 1)
    multiplySites<T, Access::Strided, Access::Strided>(product);
  else if (stride[B] == 1)
    multiplySites<T, Access::Contiguous, Access::Contiguous>(product);
  else if (stride[B] == 0)
    multiplySites<T, Access::Contiguous, Access::Constant>(product);
  else
    multiplySites<T, Access::Contiguous, Access::Strided>(product);
}

} // namespace texc::contraction::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
