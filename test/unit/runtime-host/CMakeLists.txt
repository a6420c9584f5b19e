find_package(OpenMP REQUIRED COMPONENTS CXX)
texc_unit_test(runtime-host-test
  SOURCES ContainerTest.cpp GuestTest.cpp
  LIBRARIES texc_runtime OpenMP::OpenMP_CXX ${CMAKE_DL_LIBS})
target_include_directories(runtime-host-test PRIVATE ${PROJECT_SOURCE_DIR}/runtime/src)
# The runtime and the BLAS must find GuestTest.cpp's spies before the functions that they stand for.
set_target_properties(runtime-host-test PROPERTIES ENABLE_EXPORTS ON)

# The time-out is there to end a hang.
set(team OMP_NUM_THREADS=3 OMP_WAIT_POLICY=passive)
set_tests_properties(runtime-host-test PROPERTIES ENVIRONMENT "${team}" TIMEOUT 300)
foreach(setting IN ITEMS OMP_DYNAMIC=true OMP_MAX_ACTIVE_LEVELS=0 OMP_NUM_THREADS=1
                         OMP_THREAD_LIMIT=1 OMP_THREAD_LIMIT=2 TEXC_TEST_BLAS_THREADS=2)
  add_test(NAME runtime-host-test-${setting} COMMAND runtime-host-test --gtest_filter=Guest.*)
  set_tests_properties(runtime-host-test-${setting} PROPERTIES
    ENVIRONMENT "${team};TEXC_BLAS_ONLY=1;${setting}" TIMEOUT 300)
endforeach()
# The shared precompiled header is made without OpenMP.
set_target_properties(runtime-host-test PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)

# A program of its own, in which nothing else has started the pool of threads.
texc_unit_test(runtime-small-work-test SOURCES SmallWorkTest.cpp LIBRARIES texc_runtime)
if(TARGET texc_mumps)
  target_compile_definitions(runtime-small-work-test PRIVATE TEXC_HAS_SPARSE_SOLVER)
endif()
add_test(NAME runtime-small-work-test-blas-only COMMAND runtime-small-work-test)
set_tests_properties(runtime-small-work-test PROPERTIES ENVIRONMENT "${team}")
set_tests_properties(runtime-small-work-test-blas-only PROPERTIES
  ENVIRONMENT "${team};TEXC_BLAS_ONLY=1")
