# Finds a BLAS and a LAPACK with 32-bit integers, and refuses others. They have the same names for
# their routines, so they would link, and then read and write past each integer.

# OpenBLAS is the default; -DBLA_VENDOR=... picks any other that CMake's finders know.
set(BLA_VENDOR OpenBLAS CACHE STRING "The BLAS and LAPACK to use")

function(texc_refuse_wide_integers what)
  message(FATAL_ERROR "${what} has 64-bit integers (ILP64), but texc passes 32-bit ones. "
    "Choose an LP64 build with BLA_VENDOR or CMAKE_PREFIX_PATH, in a new build folder.")
endfunction()

if(BLA_SIZEOF_INTEGER EQUAL 8 OR BLA_VENDOR MATCHES "[Ii][Ll][Pp]64|64ilp")
  texc_refuse_wide_integers("The BLAS that BLA_VENDOR and BLA_SIZEOF_INTEGER ask for")
endif()
find_package(BLAS REQUIRED)
find_package(LAPACK REQUIRED)

# A library's name is no proof, so ask the library wherever it can be run.
if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  if("${BLAS_LIBRARIES};${LAPACK_LIBRARIES}" MATCHES "(blas|lapack|blis|ilp)64[^/;]*(;|$)")
    texc_refuse_wide_integers("One of ${LAPACK_LIBRARIES}")
  endif()
else()
  try_run(status compiled SOURCES ${CMAKE_CURRENT_LIST_DIR}/blas_integers.c NO_CACHE
    LINK_LIBRARIES LAPACK::LAPACK BLAS::BLAS
    COMPILE_OUTPUT_VARIABLE messages RUN_OUTPUT_VARIABLE answer)
  if(NOT compiled)
    message(FATAL_ERROR "A program cannot be linked with ${LAPACK_LIBRARIES}:\n${messages}")
  elseif(answer MATCHES "wide (BLAS|LAPACK)")
    texc_refuse_wide_integers("The ${CMAKE_MATCH_1} in ${${CMAKE_MATCH_1}_LIBRARIES}")
  elseif(NOT status EQUAL 0)
    message(FATAL_ERROR "A program that calls ${LAPACK_LIBRARIES} fails:\n${answer}")
  endif()
endif()

# Debian keeps each build of OpenBLAS in a folder of its own, and links to one of them.
foreach(library IN LISTS BLAS_LIBRARIES)
  file(REAL_PATH ${library} file)
  if(file MATCHES "^(.*/openblas-openmp)/[^/]+$")
    set(TEXC_OPENMP_BLAS_DIR ${CMAKE_MATCH_1} PARENT_SCOPE)
  endif()
endforeach()
