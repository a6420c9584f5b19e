// The entry points: degenerate cases, memory and threads.

#include "contraction/blocking.hpp"
#include "contraction/direct.hpp"
#include "contraction/method.hpp"
#include "contraction/packed.hpp"
#include "contraction/partition.hpp"
#include "contraction/permute.hpp"
#include "gemm/kernels.hpp"
#include "instantiate.hpp"
#include "texc/parallel.hpp"
#include "texc/workspace.hpp"

namespace texc {
namespace contraction {
namespace {

// All the memory that a contraction takes, but for tables of offsets.
constexpr Index packingBytes = Index{48} << 20;
constexpr Index packingBytesPerThread = Index{6} << 20;
constexpr Index partialSumBytes = Index{4} << 20;

// These belong to the calling thread, which is the one that can be told of a failure to get them.
thread_local Workspace packing;
thread_local Workspace partialSums;

template <class T>
Indexed<const T> scalar(const T &value) {
  return {&value, 0, nullptr, nullptr, ""};
}

template <class T>
Problem<T> makeProblem(T alpha, Indexed<const T> a, Indexed<const T> b, T beta, Indexed<T> c) {
  Problem<T> problem{alpha, a.data, b.data, beta, c.data, matchIndices(a, b, c)};
  problem.streaming =
      beta == 0 && volume(problem.axes, C) * Index{sizeof(T)} > simd::streamingBytes;
  return problem;
}

/// c = beta * c: the whole contraction if the sum is empty.
template <class T>
void scaleOutput(const Problem<T> &problem) {
  const T zero = 0;
  Axes axes = withoutRole(problem.axes, Sum);
  for (Axis &axis : axes)
    axis.stride = {0, 0, axis.stride[C]};
  if (volume(axes) > 0)
    permuteAxes<T>({1, &zero, &zero, problem.beta, problem.c, axes, problem.streaming});
}

template <class T>
void contractSlice(Problem<T> problem, const Blocking &blocking, std::span<T> buffer) {
  if (problem.axes.empty())
    problem.axes.push_back({.stride = {1, 1, 1}});
  const Method method = chooseMethod(problem.axes, gebp::selectKernels<T>().geometry);
  if (method.kind == Method::Kind::Direct)
    return contractDirect(std::move(problem), method.vector);
  if (method.kind == Method::Kind::PackedSwapped)
    problem.swapInputs();
  contractPacked(problem, blocking, buffer);
}

/// Solves `sliceAt(part)` for each part, on a thread of its own.
template <class T, class SliceAt>
void contractSlices(Index parts, const Blocking &blocking, const SliceAt &sliceAt) {
  const Index lines = std::min(packingBytesPerThread, packingBytes / parts) / lineBytes;
  const View<T, 2> memory = packing.view<T>(lines * lineLength<T>, parts);
  parallelFor(parts, [&](Index part) {
    Problem<T> own = sliceAt(part);
    if (volume(own.axes) > 0)
      contractSlice(std::move(own), blocking, std::span<T>(&memory(0, part), memory.extent(0)));
  });
}

/// Whether threads should each take part of the sum, so that no input is read twice.
bool shouldCutSum(const Axes &axes, Index parts, Index scalarBytes) {
  const Index outputs = volume(axes, C);
  const Index smallerInput = std::min(volume(axes, A), volume(axes, B));
  return parts > 1 && outputs * parts * scalarBytes <= partialSumBytes &&
         volume(axes, Batch) < 4 * parts && smallerInput > 16 * parts * outputs;
}

/// Gives each thread a private output for its part of the sum, and adds these up in a fixed order.
template <class T>
void contractCuttingSum(const Problem<T> &problem, Index parts, const Blocking &blocking) {
  Problem<T> partial{1, problem.a, problem.b, 0, nullptr, problem.axes};
  Axes total;
  Index size = 1;
  sortByStride(partial.axes, C);
  for (Axis &axis : partial.axes) {
    if (axis.role() == Sum)
      continue;
    total.push_back({axis.extent, {size, 0, axis.stride[C]}});
    axis.stride[C] = size;
    size *= axis.extent;
  }
  const View<T, 2> sums = partialSums.view<T>(roundUp(size, lineLength<T>), parts);
  contractSlices<T>(parts, blocking, [&](Index part) {
    Problem<T> own = slice(partial, Cut::Sum, part, parts, lineLength<T>);
    own.c = &sums(0, part);
    if (volume(own.axes) == 0)
      std::fill_n(own.c, size, T{0});
    return own;
  });

  const T one = 1;
  total.push_back({parts, {sums.stride(1), 0, 0}});
  contractSlices<T>(1, {}, [&](Index) {
    return Problem<T>{problem.alpha, sums.data(), &one, problem.beta, problem.c, total};
  });
}

template <class T>
void contract(const Problem<T> &problem, const Blocking &blocking) {
  if (volume(problem.axes) == 0)
    return scaleOutput(problem);
  const Index parts = std::min(usefulThreads(problem.axes), packingBytes / minimumPackingBytes);
  if (shouldCutSum(problem.axes, parts, sizeof(T)))
    return contractCuttingSum(problem, parts, blocking);
  contractSlices<T>(parts, blocking, [&](Index part) {
    return slice(problem, Cut::Output, part, parts, lineLength<T>);
  });
}

} // namespace
} // namespace contraction

template <class T>
void gett(Scalar<T> alpha, Indexed<const Scalar<T>> a, Indexed<const Scalar<T>> b, Scalar<T> beta,
          Indexed<T> c, Blocking blocking) {
  contraction::contract(contraction::makeProblem(alpha, a, b, beta, c), blocking);
}

template <class T>
void permute(Scalar<T> alpha, Indexed<const Scalar<T>> a, Scalar<T> beta, Indexed<T> b) {
  using namespace contraction;
  const T one = 1;
  const Problem<T> problem = makeProblem(alpha, a, scalar(one), beta, b);
  if (volume(problem.axes, Sum) == 1 && volume(problem.axes) > 0)
    permuteAxes(problem);
  else
    contract(problem, {});
}

TEXC_INSTANTIATE(gett);
TEXC_INSTANTIATE(permute);

} // namespace texc
