# Runs tests once more under AddressSanitizer and UBSan. `sanitized/` in the build folder is laid out
# as that is, with an instrumented runtime and a texc that loads it.
set(sanitized ${CMAKE_CURRENT_BINARY_DIR}/sanitized)
set(sanitize -fsanitize=address,undefined -fno-sanitize-recover=all)

# An imported target is known only in the folder that found it.
find_package(OpenMP REQUIRED COMPONENTS CXX)
foreach(package IN ITEMS BLAS LAPACK hwy ZLIB GTest)
  find_package(${package} REQUIRED)
endforeach()

get_target_property(sources texc_runtime SOURCES)
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/runtime/ REGEX "^src/")
add_library(texc_runtime_sanitized SHARED ${sources})
foreach(property IN ITEMS COMPILE_DEFINITIONS INCLUDE_DIRECTORIES LINK_LIBRARIES)
  get_property(value TARGET texc_runtime PROPERTY ${property})
  set_property(TARGET texc_runtime_sanitized PROPERTY ${property} ${value})
endforeach()
get_target_property(headers texc_runtime PRECOMPILE_HEADERS)
texc_precompile(texc_runtime_sanitized ${headers})
target_compile_options(texc_runtime_sanitized PRIVATE ${sanitize} -O1 -g1)
# The library's calls must reach its own instrumented copies of inline functions.
target_link_options(texc_runtime_sanitized PUBLIC ${sanitize} PRIVATE LINKER:-Bsymbolic-functions)
set_target_properties(texc_runtime_sanitized PROPERTIES
  EXPORT_COMPILE_COMMANDS OFF LIBRARY_OUTPUT_DIRECTORY ${sanitized}/lib)
if(TARGET texc_mumps)
  add_dependencies(texc_runtime_sanitized texc_mumps)
  add_custom_command(TARGET texc_runtime_sanitized POST_BUILD COMMAND ${CMAKE_COMMAND} -E
    create_symlink $<TARGET_FILE:texc_mumps> ${sanitized}/lib/$<TARGET_FILE_NAME:texc_mumps>)
endif()

# Links the objects of the program `target` again, as `target`-sanitized.
function(texc_link_sanitized target)
  add_executable(${target}-sanitized $<TARGET_OBJECTS:${target}>)
  get_target_property(libraries ${target} LINK_LIBRARIES)
  # The instrumented runtime comes first, which leaves the other one unneeded.
  target_link_libraries(${target}-sanitized PRIVATE texc_runtime_sanitized ${libraries})
  target_link_options(${target}-sanitized PRIVATE LINKER:--as-needed)
  set_target_properties(${target}-sanitized PROPERTIES
    LINKER_LANGUAGE CXX OUTPUT_NAME ${target} RUNTIME_OUTPUT_DIRECTORY ${sanitized}/bin)
endfunction()

foreach(part IN ITEMS contraction dense sparse)
  texc_link_sanitized(runtime-${part}-test)
  add_test(NAME sanitized-runtime-${part} COMMAND runtime-${part}-test-sanitized)
  set_tests_properties(sanitized-runtime-${part} PROPERTIES
    ENVIRONMENT "OMP_NUM_THREADS=3;OMP_WAIT_POLICY=passive")
endforeach()

texc_link_sanitized(texc)
file(MAKE_DIRECTORY ${sanitized})
file(CREATE_LINK ${PROJECT_BINARY_DIR}/include ${sanitized}/include SYMBOLIC)
list(JOIN sanitize " " flags)
# Unoptimised code keeps every access for the sanitizers to see.
add_test(NAME sanitized-random_programs
  COMMAND ${TEXC_TEST_PYTHON} -m pytest --quiet ${CMAKE_CURRENT_SOURCE_DIR}/e2e/test_random_programs.py)
# It starts first, or it would end the run with the other processors idle.
set_tests_properties(sanitized-random_programs PROPERTIES COST 1000 ENVIRONMENT
  "TEXC_BUILD=${sanitized};TEXC_CXXFLAGS=${flags};TEXC_SEEDS=200:232;TEXC_UNOPTIMISED=1;OMP_WAIT_POLICY=passive")
