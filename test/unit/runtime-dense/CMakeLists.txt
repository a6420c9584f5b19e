find_package(hwy REQUIRED)
texc_unit_test(runtime-dense-test
  SOURCES BandTest.cpp BlasTest.cpp FactorizationTest.cpp FunctionTest.cpp GuardTest.cpp
    LimitTest.cpp Main.cpp PackedTest.cpp RefusedArguments.cpp SingularityTest.cpp ThreadTest.cpp
  # The BLAS must find RefusedArguments.cpp's handler before its own.
  LIBRARIES texc_runtime hwy::hwy -Wl,--export-dynamic-symbol=xerbla_)
target_include_directories(runtime-dense-test PRIVATE ${PROJECT_SOURCE_DIR}/runtime/src)

# The same tests reach other code with only the BLAS, on each other SIMD target and with an odd team.
foreach(variant IN ITEMS blas-only other-targets)
  add_test(NAME runtime-dense-test-${variant}
    COMMAND runtime-dense-test --gtest_filter=Blas*:Packed*:Functions*:Factorization*-*Eig:*Svd)
endforeach()
set_tests_properties(runtime-dense-test-blas-only PROPERTIES ENVIRONMENT TEXC_BLAS_ONLY=1)
set_tests_properties(runtime-dense-test-other-targets PROPERTIES
  ENVIRONMENT "TEXC_TEST_OTHER_TARGETS=1;OMP_NUM_THREADS=3;OMP_WAIT_POLICY=passive")
