add_subdirectory(fuzz)
add_subdirectory(unit)
include(lit.cmake)
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  include(e2e/compiler.cmake)
endif()

# Each file of end-to-end tests is a test of its own, so that they run side by side.
set(TEXC_TEST_PYTHON python3 CACHE STRING "A Python that has the packages of scripts/requirements.txt")
set(patterns e2e/test_*.py)
if(TEXC_BUILD_PYTHON)
  list(APPEND patterns python/test_*.py)
endif()
file(GLOB e2e_files CONFIGURE_DEPENDS ${patterns})
foreach(file IN LISTS e2e_files)
  string(REGEX REPLACE ".*/([a-z0-9]+)/test_(.*)\\.py" "\\1-\\2" name ${file})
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
