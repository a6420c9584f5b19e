add_subdirectory(fuzz)
add_subdirectory(unit)
include(lit.cmake)
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  include(e2e/compiler.cmake)
endif()

# Each file of end-to-end tests is a test of its own, so that they run side by side.
set(TEXC_TEST_PYTHON python3 CACHE STRING "A Python that has the packages of scripts/requirements.txt")
file(GLOB e2e_files CONFIGURE_DEPENDS e2e/test_*.py)
foreach(file IN LISTS e2e_files)
  get_filename_component(name ${file} NAME_WE)
  string(REGEX REPLACE "^test_" "e2e-" name ${name})
  add_test(NAME ${name} COMMAND ${TEXC_TEST_PYTHON} -m pytest --quiet ${file})
  # Idle threads that spin would starve the test that runs beside this one.
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT
      "TEXC_BUILD=${PROJECT_BINARY_DIR};TEXC_LLVM_TOOLS=${LLVM_TOOLS_BINARY_DIR};OMP_WAIT_POLICY=passive")
endforeach()

option(TEXC_TEST_SANITIZERS "Also test the runtime and generated code under sanitizers" OFF)
if(TEXC_TEST_SANITIZERS)
  include(sanitizers.cmake)
endif()
