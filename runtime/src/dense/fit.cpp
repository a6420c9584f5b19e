// The fit of a model to a dense tensor.
#include "dense/model.hpp"
#include "dense/scratch.hpp"
#include "instantiate.hpp"
#include "texc/blas.hpp"

#include <cmath>
#include <numeric>

namespace texc {
using namespace dense;
namespace {

/// A block of the tensor, and the part of the model that goes with it.
template <class T>
struct Block {
  Labelled<const T> tensor;
  Model<T> model;

  /// The same with only `count` values of `mode`, from `first` on.
  Block slice(int mode, Index first, Index count) const {
    Block part = *this;
    const auto advance = [&](Labelled<const T> &array) {
      if (const auto found = std::ranges::find(array.labels, mode); found != array.labels.end())
        array.data += first * array.strides[found - array.labels.begin()];
    };
    advance(part.tensor);
    for (auto &term : part.model.terms)
      std::ranges::for_each(term.factors, advance);
    part.model.extents[mode] = count;
    return part;
  }
};

/// The mode to halve: the slowest, so that the tensor is read in long runs, unless the block would
/// get so thin that the factors are read too often.
int chooseCut(const Labels &modes, const std::vector<Index> &extents) {
  constexpr Index thinnest = 8;
  const auto found = std::find_if(modes.rbegin(), modes.rend(),
                                  [&](int mode) { return extents[mode] >= 2 * thinnest; });
  return found != modes.rend()
             ? *found
             : std::ranges::max(modes, {}, [&](int mode) { return extents[mode]; });
}

/// |tensor - model|. The labels of the tensor are in the order of its memory.
template <class T>
double findDistance(const Block<T> &block) {
  constexpr Index mostElements = Index{1} << 18;
  const Labels &modes = block.tensor.labels;
  const std::vector<Index> &extents = block.model.extents;
  const Index size = countElements(modes, extents);
  if (size > mostElements) {
    const int mode = chooseCut(modes, extents);
    const Index half = extents[mode] / 2;
    return std::hypot(findDistance(block.slice(mode, 0, half)),
                      findDistance(block.slice(mode, half, extents[mode] - half)));
  }
  Scratch scratch;
  const View<T, 1> elements = scratch.array<T>(size);
  const Labelled<T> residual{elements.data(), modes, packedStrides(modes, extents)};
  T beta = 0;
  for (const auto &[coefficient, factors] : block.model.terms) {
    contract<T>(coefficient, factors, beta, residual, extents);
    beta = 1;
  }
  contract<T>(-1, {block.tensor}, 1, residual, extents);
  return norm(elements);
}

} // namespace

template <class T>
T fit(Indexed<const T> tensor, const std::vector<ModelTerm<T>> &model, T norm, T square) {
  if (model.empty())
    return fitFrom(detail::norm(tensor.data, tensor.rank, tensor.extents, tensor.strides), norm);
  // If this threw from within the braces below, GCC 15 would destroy the labels twice.
  Model<T> checked({tensor.extents, tensor.rank}, tensor.names, model);
  if (checked.trusts(norm, square))
    return fitFrom(std::sqrt(double{square}), norm);
  Block<T> whole{{tensor.data, Labels(tensor.rank), {}}, std::move(checked)};
  Labels &modes = whole.tensor.labels;
  std::iota(modes.begin(), modes.end(), 0);
  std::ranges::sort(modes, {}, [&](int mode) { return tensor.strides[mode]; });
  for (const int mode : modes)
    whole.tensor.strides.push_back(tensor.strides[mode]);
  return fitFrom(findDistance(whole), norm);
}

TEXC_INSTANTIATE(fit);

} // namespace texc
