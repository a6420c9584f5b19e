target_sources(texc_runtime PRIVATE container.cpp openmp.cpp)
target_link_libraries(texc_runtime PRIVATE ${CMAKE_DL_LIBS})
