// What the leading singular vectors of dense and of sparse operands share.
#pragma once

#include "texc/unfolding.hpp"

namespace texc::dense {

constexpr const char *vectorsSubject = "the operand of leading_vectors";

/// Tries to find the leading left singular vectors of Y from the lower triangle of Y Y'. Returns
/// false, and leaves `u` undefined, if an SVD would be much more accurate.
template <class T>
bool tryGramMatrix(Input<T, 2> gram, View<T, 2> u);

/// Throws if more vectors are wanted than there are rows.
void checkVectorCount(Index rows, Index count);

} // namespace texc::dense
