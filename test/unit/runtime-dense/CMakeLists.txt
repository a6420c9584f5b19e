find_package(hwy REQUIRED)
texc_unit_test(runtime-dense-test
  SOURCES BandTest.cpp BlasTest.cpp FactorizationTest.cpp GuardTest.cpp LimitTest.cpp
    NarrowVectors.cpp RefusedArguments.cpp SingularityTest.cpp ThreadTest.cpp
  # The BLAS must find RefusedArguments.cpp's handler before its own.
  LIBRARIES texc_runtime hwy::hwy -Wl,--export-dynamic-symbol=xerbla_)

# The same tests reach other code with only the BLAS, with narrower vectors and with an odd team.
foreach(variant IN ITEMS blas-only narrow)
  add_test(NAME runtime-dense-test-${variant}
    COMMAND runtime-dense-test --gtest_filter=Blas*:Factorization*-*Eig:*Svd)
endforeach()
set_tests_properties(runtime-dense-test-blas-only PROPERTIES ENVIRONMENT TEXC_BLAS_ONLY=1)
set_tests_properties(runtime-dense-test-narrow PROPERTIES
  ENVIRONMENT "TEXC_TEST_NO_AVX512=1;OMP_NUM_THREADS=3;OMP_WAIT_POLICY=passive")
