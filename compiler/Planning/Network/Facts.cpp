#include "compiler/Planning/Network/Facts.h"

#include <algorithm>

namespace texc::la {

Facts Facts::transposed() const {
  Facts result = *this;
  std::swap(result.lower, result.upper);
  std::swap(result.fullColumnRank, result.fullRowRank);
  std::swap(result.orthonormalColumns, result.orthonormalRows);
  return result;
}

void Facts::merge(const Facts &other) {
  lower = std::min(lower, other.lower);
  upper = std::min(upper, other.upper);
  for (const auto fact :
       {&Facts::unitDiagonal, &Facts::symmetric, &Facts::semidefinite, &Facts::definite,
        &Facts::fullColumnRank, &Facts::fullRowRank, &Facts::orthonormalColumns,
        &Facts::orthonormalRows, &Facts::permutation, &Facts::inverted})
    this->*fact |= other.*fact;
}

void Facts::close(bool square) {
  fullColumnRank |= orthonormalColumns;
  fullRowRank |= orthonormalRows;
  if (!square)
    return;
  orthonormalColumns = orthonormalRows = orthonormalColumns || orthonormalRows || permutation;
  symmetric |= definite || semidefinite || isDiagonal();
  if (symmetric)
    lower = upper = std::min(lower, upper);
  semidefinite |= definite || (unitDiagonal && isDiagonal());
  fullColumnRank = fullRowRank = fullColumnRank || fullRowRank || inverted || definite ||
                                 orthonormalColumns || (unitDiagonal && isTriangular());
  definite = semidefinite && fullColumnRank;
}

} // namespace texc::la
