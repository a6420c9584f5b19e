# texc_precompile(TARGET HEADER...) parses headers once for all the sources of a target. Most of a
# source's compile time, and of clang-tidy's, would go into them.
function(texc_precompile target)
  target_precompile_headers(${target} PRIVATE ${ARGN})
  # With a timestamp in it, ccache would never meet the same header twice.
  target_compile_options(${target} PRIVATE
    "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endfunction()

# texc_shared_headers(NAME BASE HEADER...) does so for all the targets that are built with the
# options of the library BASE, and that name NAME in REUSE_FROM.
function(texc_shared_headers name base)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_link_libraries(${name} PRIVATE ${base})
  texc_precompile(${name} ${ARGN})
endfunction()
