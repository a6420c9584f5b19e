// Products and copies of banded matrices.
#include "cuda/matrices.cuh"
#include "dense/bands.hpp"

namespace texc::cuda {
namespace {

template <class Body>
struct BandLoop {
  __device__ void operator()(Index diagonal, Index j) const {
    if (const Index i = j - upper + diagonal; i >= 0 && i < order)
      body(i, j);
  }

  Body body;
  Index upper;
  Index order;
};

template <class T, class Body>
void forEachInBand(Queue &gpu, const Bands<T> &a, Body body) {
  const Index order = dense::orderOf(a.first());
  forEach(gpu, {a->lower + a->upper + 1, order}, BandLoop<Body>{body, a->upper, order});
}

/// Row i of A times the vector whose elements are `x(k)`.
template <class T, class Vector>
__device__ T multiplyRow(const Band<const T> &a, Index i, const Vector &x) {
  const dense::Range columns = dense::bandColumns(a, i);
  double products = 0;
  for (Index k = columns.begin; k < columns.end; ++k)
    products += double{a.matrix(i, k)} * x(k);
  return static_cast<T>(products);
}

} // namespace

template <class T>
void gbmm(Queue &gpu, Coefficient<T> alpha, BandInputs<T> a, Inputs<T, 2> b, Coefficient<T> beta,
          Views<T, 2> c) {
  forEachElement(gpu, c, Part::All, [=] __device__(Index i, Index j) {
    c(i, j) = (alpha.get() * multiplyRow(a.own(), i, [&](Index k) { return b(k, j); })) +
              scaled(beta.get(), c(i, j));
  });
}

template <class T>
void bandProduct(Queue &gpu, Coefficient<T> alpha, BandInputs<T> a, BandInputs<T> b, Bands<T> c) {
  forEachInBand(gpu, c, [=] __device__(Index i, Index j) {
    c.array()(i, j) = alpha.get() * multiplyRow(a.own(), i, [&](Index k) {
                        return dense::elementOrZero(b.own(), k, j);
                      });
  });
}

template <class T>
void bandAdd(Queue &gpu, Coefficient<T> alpha, BandInputs<T> a, Coefficient<T> beta, Bands<T> c) {
  forEachInBand(gpu, c, [=] __device__(Index i, Index j) {
    c.array()(i, j) =
        (alpha.get() * dense::elementOrZero(a.own(), i, j)) + scaled(beta.get(), c.array()(i, j));
  });
}

template <class T>
void packBand(Queue &gpu, Inputs<T, 2> a, Bands<T> b) {
  forEachInBand(gpu, b, [=] __device__(Index i, Index j) { b.array()(i, j) = a(i, j); });
}

template <class T>
void unpackBand(Queue &gpu, BandInputs<T> a, Views<T, 2> b) {
  forEachElement(gpu, b, Part::All, [=] __device__(Index i, Index j) {
    b(i, j) = dense::elementOrZero(a.own(), i, j);
  });
}

TEXC_INSTANTIATE(gbmm);
TEXC_INSTANTIATE(bandProduct);
TEXC_INSTANTIATE(bandAdd);
TEXC_INSTANTIATE(packBand);
TEXC_INSTANTIATE(unpackBand);

} // namespace texc::cuda
