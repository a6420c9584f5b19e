// GETT proper: the loops of a matrix product around a macro-kernel, over sub-tensors.
#pragma once

#include "contraction/axes.hpp"

namespace texc::contraction {

/// Solves `problem` on this thread, with vectors along its rows. `buffer` starts a cache line and
/// has at least `minimumPackingBytes`.
template <class T>
void contractPacked(const Problem<T> &problem, const Blocking &blocking, std::span<T> buffer);

} // namespace texc::contraction
