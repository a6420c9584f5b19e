// A matrix's elements by row and column, however the operand stores them.
#pragma once

#include "compiler/Api/Operands/Signature.h"

namespace texc::api {

/// Reads a scalar as 1 x 1 and a vector as a column. `ArrayType` is `Array` or `const Array`.
template <class ArrayType>
class StoredMatrix {
public:
  /// `compact` is as in `Operand`.
  StoredMatrix(ArrayType &array, std::optional<Band> compact)
      : array(array), band(compact.value_or(Band())), isCompact(compact) {
    const Index last = array.rank() > 0 ? array.extents().back() : 1;
    rows = isCompact || array.rank() < 2 ? last : array.extent(0);
    columns = isCompact || array.rank() == 2 ? last : 1;
  }

  double operator()(Index row, Index column) const {
    return band.contains(row, column) ? array.get(offset(row, column)) : 0;
  }

  /// The element must be one that is stored.
  void set(Index row, Index column, double value) const { array.set(offset(row, column), value); }

  /// Calls `visit(row, column)` for each element that is stored and lies `within`.
  template <class Visit>
  void forEach(const Visit &visit, Band within = {}) const {
    const Index lower = std::min(band.lower, within.lower);
    const Index upper = std::min(band.upper, within.upper);
    for (Index column = 0; column < columns && rows > 0; ++column)
      for (Index row = std::max<Index>(0, column - upper); row < std::min(rows, column + lower + 1);
           ++row)
        visit(row, column);
  }

  Index rows;
  Index columns;

private:
  Index offset(Index row, Index column) const {
    if (array.rank() < 2)
      return row;
    return array.offset(isCompact ? band.upper + row - column : row, column);
  }

  ArrayType &array;
  Band band;
  bool isCompact;
};

} // namespace texc::api
