// How well a model fits a tensor, without forming the model:
//
//   // 1 - |X - U V'| / |X|
//   texc::fit<double>(texc::indexed(X, "ij"),
//                     {{1, {texc::indexed(U, "ik"), texc::indexed(V, "jk")}}}, norm, square);
//
// texc/sparse.hpp has the same for a sparse tensor.
#pragma once

#include "texc/contraction.hpp"

#include <vector>

namespace texc {

/// A product that has every index of the tensor, and is summed over its other indices.
template <class T>
struct ModelTerm {
  T coefficient;
  std::vector<Indexed<const T>> factors;
};

/// 1 - |tensor - model| / norm, or 1 if the two are equal. `square` is |tensor - model|^2 as it
/// comes out when it is multiplied out, and is used unless it may have lost much to cancellation or
/// to the range of T. Otherwise the residual is computed, a block at a time.
template <class T>
T fit(Indexed<const T> tensor, const std::vector<ModelTerm<T>> &model, T norm, T square);

} // namespace texc
