target_sources(texc_runtime PRIVATE entry.cpp kernels.cpp sparse.cpp sparse_kernels.cpp)
