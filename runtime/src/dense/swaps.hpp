// The row interchanges of LU.
#pragma once

#include "dense/blocks.hpp"

namespace texc::dense {

/// Exchanges each row k in `rows` of a column-major A with row `swaps(k)`. As in LAPACK, `swaps`
/// counts from 1.
template <class T>
void swapRows(View<T, 2> a, RowNumbersInput swaps, Range rows);

/// The permutation that a whole sequence of such exchanges amounts to.
void swapsToRowNumbers(RowNumbersInput swaps, RowNumbers p);

} // namespace texc::dense
