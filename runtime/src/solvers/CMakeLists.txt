target_sources(texc_runtime PRIVATE
  direct.cpp library.cpp residuals.cpp scaled_matrix.cpp solve.cpp triangle.cpp)

include(TexcMumps)
if(TARGET TexcMumps)
  add_library(texc_mumps MODULE mumps.cpp)
  set_target_properties(texc_mumps PROPERTIES CXX_VISIBILITY_PRESET hidden)
  target_include_directories(texc_mumps PRIVATE .. ../../include)
  target_link_libraries(texc_mumps PRIVATE TexcMumps)
  add_dependencies(texc_runtime texc_mumps)
endif()
