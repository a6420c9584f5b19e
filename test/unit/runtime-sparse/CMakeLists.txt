texc_unit_test(runtime-sparse-test
  SOURCES AssemblyTest.cpp FileTest.cpp FormatTest.cpp FunctionTest.cpp OrderingTest.cpp
    ReshapeTest.cpp
  LIBRARIES texc_runtime)
if(TARGET texc_mumps)
  target_sources(runtime-sparse-test PRIVATE SliceTest.cpp SolveTest.cpp)
endif()
# An odd team, larger than most test machines, so that work is split unevenly.
set_tests_properties(runtime-sparse-test PROPERTIES
  ENVIRONMENT "OMP_NUM_THREADS=3;OMP_WAIT_POLICY=passive")
