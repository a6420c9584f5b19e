// A contraction as loops over strided batches of matrix products.
#include "contraction/axes.hpp"
#include "cuda/matrices.cuh"

#include <map>

namespace texc::cuda {

using namespace contraction;

namespace {

/// The axis of each index, by its name.
class NamedAxes {
public:
  explicit NamedAxes(const std::array<Signature, 3> &operands) {
    for (const Tensor tensor : tensors) {
      const Signature &operand = operands[tensor];
      std::size_t dimension = 0;
      for (const std::string_view name : splitNames(operand.names, operand.extents.size())) {
        axes_[name].extent = operand.extents[dimension];
        axes_[name].stride[tensor] += operand.strides[dimension++];
      }
    }
  }

  /// Removes the axes of one side of the matrices, and returns them fused.
  Axis take(std::initializer_list<const char *> names) {
    Axis side;
    for (const char *name : names) {
      const auto found = axes_.extract(name);
      if (!found)
        throw Error(std::string("no tensor has the index ") + name);
      if (side.extent == 1)
        side.stride = found.mapped().stride;
      side.extent *= found.mapped().extent;
    }
    return side;
  }

  Axes rest() const {
    Axes axes;
    for (const auto &[name, axis] : axes_)
      axes.push_back(axis);
    fuse(axes);
    return axes;
  }

private:
  std::map<std::string_view, Axis> axes_;
};

template <class T>
Index countElements(const Indexed<T> &tensor) {
  Index count = 1;
  for (const Index extent : std::span(tensor.extents, tensor.rank))
    count *= extent;
  return count;
}

template <class T>
Views<T, 2> matricesOf(T *data, Tensor tensor, const Axis &rows, const Axis &columns,
                       const Axis &batch) {
  return {View<T, 2>(data, {rows.extent, columns.extent},
                     {rows.stride[tensor], columns.stride[tensor]}),
          batch.stride[tensor]};
}

} // namespace

template <class T>
void loopGemm(Queue &gpu, Coefficient<T> alpha, Indexed<const Scalar<T>> a,
              Indexed<const Scalar<T>> b, Coefficient<T> beta, Indexed<T> c, Sides sides) {
  if (countElements(a) == 0 || countElements(b) == 0)
    return scale<T>(gpu, beta, columnMajor(c.data, countElements(c), 1));
  NamedAxes axes({a, b, c});
  const Axis m = axes.take(sides.m);
  const Axis n = axes.take(sides.n);
  const Axis k = axes.take(sides.k);
  Axes loops = axes.rest();
  Axis batch;
  const auto length = [](const Axis &axis) { return axis.role() == Sum ? 0 : axis.extent; };
  if (const auto longest = std::ranges::max_element(loops, {}, length);
      longest != loops.end() && length(*longest) > 0) {
    batch = *longest;
    loops.erase(longest);
  }
  for (Index call = 0; call < volume(loops); ++call) {
    Offsets at{};
    bool isFirstTerm = true;
    Index rest = call;
    for (const Axis &loop : loops) {
      const Index counter = rest % loop.extent;
      rest /= loop.extent;
      isFirstTerm &= counter == 0 || loop.role() != Sum;
      for (const Tensor tensor : tensors)
        at[tensor] += counter * loop.stride[tensor];
    }
    gemmBatch(gpu, alpha, matricesOf(a.data + at[A], A, m, k, batch),
              matricesOf(b.data + at[B], B, k, n, batch), isFirstTerm ? beta : 1,
              matricesOf(c.data + at[C], C, m, n, batch), batch.extent);
  }
}

TEXC_INSTANTIATE(loopGemm);

} // namespace texc::cuda
