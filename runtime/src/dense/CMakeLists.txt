target_sources(texc_runtime PRIVATE
  band_factorizations.cpp
  band_products.cpp
  band_solves.cpp
  blas_threads.cpp
  cancelling_rows.cpp
  cholesky.cpp
  copy.cpp
  determinants.cpp
  exponential.cpp
  fit.cpp
  fortran.cpp
  guards.cpp
  lu.cpp
  matrix_vector.cpp
  model.cpp
  openblas.cpp
  packed.cpp
  permutations.cpp
  pivots.cpp
  products.cpp
  qr.cpp
  reductions.cpp
  scratch.cpp
  spectral.cpp
  square_root.cpp
  swaps.cpp
  triangular.cpp
  unfolding.cpp)

include(CheckFunctionExists)
block()
  set(CMAKE_REQUIRED_LIBRARIES BLAS::BLAS)
  check_function_exists(dgemmt_ TEXC_HAVE_GEMMT)
endblock()
if(TEXC_HAVE_GEMMT)
  target_compile_definitions(texc_runtime PRIVATE TEXC_HAVE_GEMMT)
endif()
