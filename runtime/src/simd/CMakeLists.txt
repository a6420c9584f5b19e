target_sources(texc_runtime PRIVATE functions.cpp hardware.cpp targets.cpp)

find_package(hwy REQUIRED)
target_link_libraries(texc_runtime PRIVATE hwy::hwy)
