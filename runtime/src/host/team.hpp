// How many threads a piece of work gets.
#pragma once

#include "texc/parallel.hpp"

namespace texc::host {

/// The multiplications of a dense matrix product that repay waking one thread.
inline constexpr double leastMultiplications = 2e5;

/// The threads for work that is `shares` times the least that repays one. For little work OpenMP is
/// not even asked, which would start it.
inline int teamFor(double shares) {
  return shares < 2 ? 1 : static_cast<int>(std::min<double>(shares, threads()));
}

} // namespace texc::host
