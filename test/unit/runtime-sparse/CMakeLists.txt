find_package(hwy REQUIRED)
texc_unit_test(runtime-sparse-test
  SOURCES AssemblyTest.cpp FileTest.cpp FormatTest.cpp FunctionTest.cpp OrderingTest.cpp
    ReshapeTest.cpp SpmvTest.cpp
  LIBRARIES texc_runtime hwy::hwy)
target_include_directories(runtime-sparse-test PRIVATE ${PROJECT_SOURCE_DIR}/runtime/src)
if(TARGET texc_mumps)
  target_sources(runtime-sparse-test PRIVATE SliceTest.cpp SolveTest.cpp)
endif()
# An odd team, larger than most test machines, so that work is split unevenly.
set_tests_properties(runtime-sparse-test PROPERTIES
  ENVIRONMENT "OMP_NUM_THREADS=3;OMP_WAIT_POLICY=passive")
