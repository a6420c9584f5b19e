// A header of a .tns file that has as many fields as an entry.
#pragma once

#include "sparse/files/table.hpp"

namespace texc::detail {

/// `table` is a whole file, read as entries, of which `first` is the first. If that line is beyond
/// doubt the extents and the count, moves it from `table` to `layout` and returns true. Throws if
/// it could as well be a header as an entry.
template <class T, class I>
bool takeHiddenHeader(const TextFile &file, const Words &first, Table<T, I> &table,
                      TableLayout &layout);

} // namespace texc::detail
