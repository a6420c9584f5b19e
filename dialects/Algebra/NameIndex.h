// Names for the indices of an einsum that the user has not written.
#pragma once

#include <string>

namespace texc::algebra {

/// i, j, ..., z, i1, j1, ...
inline std::string nameIndex(size_t number) {
  constexpr size_t letters = 18;
  return static_cast<char>('i' + (number % letters)) +
         (number < letters ? "" : std::to_string(number / letters));
}

} // namespace texc::algebra
