// Random operands that have their declared properties.
#pragma once

#include "compiler/Api/Operands/StoredMatrix.h"
#include "compiler/Driver/Support/Library.h"

#include <random>

namespace texc::driver {

/// The standard distributions differ among libraries, and a seed should mean the same everywhere.
double uniform(std::mt19937_64 &random, double low, double high);

/// Multiplies by a random orthogonal matrix, which mixes the rows, or else the columns, or both if
/// `matrix` is to stay symmetric.
void mixOrthogonally(const StoredMatrix<Array> &matrix, bool rows, bool isSymmetric,
                     std::mt19937_64 &random);

/// Fills `zeros`, which is stored as `operand` says. A matrix gets singular values between about
/// 0.5 and 2.5, and no property that was not declared: a symmetric one is indefinite, and a general
/// one needs pivoting. No factorization is involved, so large operands are quick to make.
void fillRandomly(const Operand &operand, Array &zeros, std::mt19937_64 &random);

/// Uniformly scattered entries, as many as the operand's hint says, or else ten for each position
/// along the longest mode; but never more than a quarter of all elements. A matrix with properties
/// also gets a dominant diagonal.
SparseValue drawSparse(const Operand &operand, const std::vector<Index> &extents,
                       std::mt19937_64 &random);

} // namespace texc::driver
