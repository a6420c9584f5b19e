target_sources(texc_runtime PRIVATE kernels.cpp)
