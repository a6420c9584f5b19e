target_sources(texc_runtime PRIVATE
  direct.cpp library.cpp residuals.cpp scaled_matrix.cpp solve.cpp triangle.cpp)

# The name has the version, since the two share a class that is no public interface.
set(module_name libtexc_mumps-${PROJECT_VERSION})
set_property(SOURCE library.cpp TARGET_DIRECTORY texc_runtime PROPERTY COMPILE_DEFINITIONS
  TEXC_MUMPS_MODULE="${module_name}${CMAKE_SHARED_MODULE_SUFFIX}")
set_property(SOURCE library.cpp TARGET_DIRECTORY texc_runtime PROPERTY SKIP_PRECOMPILE_HEADERS ON)

include(TexcMumps)
if(TARGET TexcMumps)
  add_library(texc_mumps MODULE mumps.cpp)
  set_target_properties(texc_mumps PROPERTIES
    PREFIX "" OUTPUT_NAME ${module_name} CXX_VISIBILITY_PRESET hidden)
  target_include_directories(texc_mumps PRIVATE .. ../../include)
  target_link_libraries(texc_mumps PRIVATE TexcMumps)
  add_dependencies(texc_runtime texc_mumps)
endif()
