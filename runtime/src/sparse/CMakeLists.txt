find_package(ZLIB REQUIRED)

target_sources(texc_runtime PRIVATE
  assembly.cpp
  batches.cpp
  bfs_mcs.cpp
  blocks.cpp
  conversion.cpp
  dense_row.cpp
  files/arrays.cpp
  files/first_line.cpp
  files/matrix_market.cpp
  files/read.cpp
  files/table.cpp
  files/text_file.cpp
  files/tns.cpp
  files/write.cpp
  fit.cpp
  hicoo.cpp
  leading_vectors.cpp
  lexi_order.cpp
  long_sums.cpp
  lookahead.cpp
  norms.cpp
  operations.cpp
  orderings.cpp
  parts.cpp
  pattern.cpp
  reorder.cpp
  reshape.cpp
  row_groups.cpp
  slices.cpp
  sort.cpp
  spmv.cpp
  statistics.cpp
  store.cpp
  structure.cpp
  tensor.cpp
  validity.cpp
  wide_arrays.cpp)
target_link_libraries(texc_runtime PRIVATE ZLIB::ZLIB)
