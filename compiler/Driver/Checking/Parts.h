// The elements of an array that a part of it, or a reduction, takes in a literal evaluation.
#pragma once

#include "texc/view.hpp"

#include <numeric>
#include <vector>

namespace texc::driver::literal {

/// Calls `visit(i, start + subscripts . strides)` for the subscripts of each element i of an array
/// with these extents.
template <class Visit>
void forEachOffset(const std::vector<Index> &extents, const std::vector<Index> &strides,
                   Index start, const Visit &visit) {
  const Index count = std::reduce(extents.begin(), extents.end(), Index{1}, std::multiplies());
  for (Index i = 0; i < count; ++i) {
    Index offset = start;
    Index rest = i;
    for (size_t dimension = 0; dimension < extents.size(); ++dimension) {
      offset += rest % extents[dimension] * strides[dimension];
      rest /= extents[dimension];
    }
    visit(i, offset);
  }
}

/// A part of a column-major array.
struct Part {
  std::vector<Index> extents = {};
  std::vector<Index> strides = {};
  Index start = 0;

  template <class Visit>
  void forEach(const Visit &visit) const {
    forEachOffset(extents, strides, start, visit);
  }
};

} // namespace texc::driver::literal
