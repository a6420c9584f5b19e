// Contractions that would not repay packing: matrix-vector and dot products, elementwise products,
// and batches of small or interleaved matrices.
#pragma once

#include "contraction/axes.hpp"

namespace texc::contraction {

/// Solves `problem` on this thread, with vectors along the axis at position `vector`.
template <class T>
void contractDirect(Problem<T> problem, std::size_t vector);

} // namespace texc::contraction
