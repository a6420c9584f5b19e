# texc writes a source and a header; the program that calls them needs only the runtime.
texc_add_library(ridge_regression STATIC ridge_regression.texc)
add_executable(fit_polynomial fit_polynomial.cpp)
target_link_libraries(fit_polynomial PRIVATE ridge_regression)

texc_add_library(gradient STATIC sparse/gradient.texc)
add_executable(own_arrays sparse/own_arrays.cpp)
target_link_libraries(own_arrays PRIVATE gradient)

set_target_properties(fit_polynomial own_arrays PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_test(NAME example-fit-polynomial COMMAND fit_polynomial)
set_tests_properties(example-fit-polynomial PROPERTIES
  PASS_REGULAR_EXPRESSION "y = 1.000 -2.000 t .0.500 t.2 .3.000 t.3, residual 0.000")
add_test(NAME example-own-arrays COMMAND own_arrays)
set(solution "x = .1.000, 2.000, 3.000., residual 0.000")
set_tests_properties(example-own-arrays PROPERTIES
  PASS_REGULAR_EXPRESSION "CSR: ${solution}.CSC: ${solution}.COO: ${solution}")

# These are projects of their own, which the tests also build against an installed texc.
add_subdirectory(application)
add_subdirectory(custom-opt EXCLUDE_FROM_ALL)
add_subdirectory(library EXCLUDE_FROM_ALL)
