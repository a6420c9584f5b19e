target_sources(texc_runtime PRIVATE
  axes.cpp
  blocking.cpp
  direct.cpp
  gett.cpp
  method.cpp
  packed.cpp
  packing.cpp
  partition.cpp
  permute.cpp
  prefetch.cpp
  simd/kernels.cpp
  tiling.cpp)
