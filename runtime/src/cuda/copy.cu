// Copies of matrices, of their triangles and of their rows.
#include "cuda/matrices.cuh"

namespace texc::cuda {

template <class T>
void copyPart(Queue &gpu, Inputs<T, 2> a, Views<T, 2> b, Part part) {
  constexpr Index leastTiled = 1 << 20;
  if (a.data() == b.data() && a.strides() == b.strides() && a.step() == b.step())
    return;
  if (part != Part::All)
    return forEachElement(gpu, b, part, [=] __device__(Index i, Index j) { b(i, j) = a(i, j); });
  if (runsAlongRows(b))
    return copyPart(gpu, transposed(a), transposed(b), part);
  if (runsAlongRows(a) && a.stride(1) > 0 && b.size() >= leastTiled && !isBatch(gpu))
    return permute<T>(gpu, 1, indexed(a.first(), "ij"), 0, indexed(b.first(), "ij"));
  forEach(gpu, {b.extent(0), b.extent(1)},
          [=] __device__(Index i, Index j) { return Store(b(i, j), a(i, j)); });
}

template <class T>
void scale(Queue &gpu, Coefficient<T> beta, Views<T, 2> a, Part part) {
  if (!beta.is(1))
    forEachElement(gpu, a, part,
                   [=] __device__(Index i, Index j) { a(i, j) = scaled(beta.get(), a(i, j)); });
}

template <class T>
void setIdentity(Queue &gpu, Views<T, 2> a) {
  forEachElement(gpu, a, Part::All, [=] __device__(Index i, Index j) { a(i, j) = i == j ? 1 : 0; });
}

template <class T>
void copy(Queue &gpu, Inputs<T, 2> a, Views<T, 2> b) {
  copyPart(gpu, a, b, Part::All);
}

template <class T>
void symmetrize(Queue &gpu, Views<T, 2> s) {
  copyPart(gpu, transposed(s), s, Part::StrictlyUpper);
}

template <class T>
void copyTriangle(Queue &gpu, TriangleInputs<T> t, Views<T, 2> b) {
  const Part stored = storedPart(t);
  forEachElement(gpu, b, Part::All, [=] __device__(Index i, Index j) {
    b(i, j) = isIn(stored, i, j) ? t.array()(i, j) : (i == j ? 1 : 0);
  });
}

template <class T>
void halve(Queue &gpu, Inputs<T, 2> s, Views<T, 2> t) {
  forEachElement(gpu, t, Part::Lower,
                 [=] __device__(Index i, Index j) { t(i, j) = i == j ? s(i, j) / 2 : s(i, j); });
}

template <class T>
void positions(Queue &gpu, Views<T, 1> x) {
  forEach(gpu, {x.size()}, [=] __device__(Index i) { x(i) = static_cast<T>(i + 1); });
}

namespace {

/// The elements of a row that are not zero, where any but a 1 counts twice, and their columns.
struct Ones {
  Index count;
  Index columns;

  constexpr Ones operator+(const Ones &other) const {
    return {count + other.count, columns + other.columns};
  }
};

} // namespace

template <class T>
void findPermutation(Queue &gpu, Inputs<T, 2> a, Permutations p, const char *subject) {
  const Alarm wrong = alarm(gpu, subject, dense::notPermutation);
  Scratch scratch(gpu);
  const auto isTaken = scratch.array<int>(p.size());
  clear(gpu, isTaken);
  sumRows<Ones>(
      gpu, a,
      [=] __device__(Index i, Index j) {
        return a(i, j) == 0 ? Ones{} : Ones{a(i, j) == 1 ? 1 : 2, j};
      },
      [=] __device__(Index i, Ones ones) {
        // Even a wrong matrix leaves numbers that the next kernel may follow.
        p(i) = static_cast<std::int32_t>(ones.count == 1 ? ones.columns : i);
        if (ones.count != 1 || atomicCAS(&isTaken(p(i)), 0, 1) != 0)
          wrong.raise();
      });
}

template <class T>
void gatherRows(Queue &gpu, Coefficient<T> alpha, PermutationInputs p, Inputs<T, 2> b,
                Views<T, 2> c) {
  forEachElement(gpu, c, Part::All,
                 [=] __device__(Index i, Index j) { c(i, j) = alpha.get() * b(p(i), j); });
}

template <class T>
void scatterRows(Queue &gpu, Coefficient<T> alpha, PermutationInputs p, Inputs<T, 2> b,
                 Views<T, 2> c) {
  forEachElement(gpu, b, Part::All,
                 [=] __device__(Index i, Index j) { c(p(i), j) = alpha.get() * b(i, j); });
}

template void copy(Queue &, Inputs<float, 2>, Views<float, 2>);
template void copy(Queue &, Inputs<double, 2>, Views<double, 2>);
TEXC_INSTANTIATE(copyPart);
TEXC_INSTANTIATE(scale);
TEXC_INSTANTIATE(setIdentity);
TEXC_INSTANTIATE(symmetrize);
TEXC_INSTANTIATE(copyTriangle);
TEXC_INSTANTIATE(halve);
TEXC_INSTANTIATE(positions);
TEXC_INSTANTIATE(findPermutation);
TEXC_INSTANTIATE(gatherRows);
TEXC_INSTANTIATE(scatterRows);

} // namespace texc::cuda
