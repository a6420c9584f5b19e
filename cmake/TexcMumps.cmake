# Finds sequential MUMPS in double precision, as the target TexcMumps. Without it everything is
# built but the module that factors sparse matrices.

set(TEXC_WITH_MUMPS AUTO CACHE STRING "Whether to factor sparse matrices with MUMPS: ON, OFF or AUTO")
if(NOT TEXC_WITH_MUMPS)
  return()
endif()

find_path(TEXC_MUMPS_INCLUDE_DIR dmumps_c.h PATH_SUFFIXES MUMPS mumps)
set(names dmumps_seq)
# Debian's plain name for the library comes in a package that would bring all of Open MPI.
if(TEXC_MUMPS_INCLUDE_DIR)
  file(STRINGS ${TEXC_MUMPS_INCLUDE_DIR}/dmumps_c.h version REGEX "define MUMPS_VERSION \"")
  string(REGEX MATCH "[0-9]+\\.[0-9]+" version "${version}")
  list(APPEND names dmumps_seq-${version})
endif()
find_library(TEXC_MUMPS_LIBRARY NAMES ${names})

if(TEXC_MUMPS_INCLUDE_DIR AND TEXC_MUMPS_LIBRARY)
  add_library(TexcMumps INTERFACE IMPORTED)
  target_include_directories(TexcMumps INTERFACE ${TEXC_MUMPS_INCLUDE_DIR})
  target_link_libraries(TexcMumps INTERFACE ${TEXC_MUMPS_LIBRARY})
elseif(TEXC_WITH_MUMPS STREQUAL "AUTO")
  message(STATUS "Sequential MUMPS was not found, so of sparse matrices only triangles can be solved")
else()
  message(FATAL_ERROR "Sequential MUMPS was not found. Run scripts/setup, or set "
    "TEXC_MUMPS_INCLUDE_DIR and TEXC_MUMPS_LIBRARY, or pass -DTEXC_WITH_MUMPS=OFF.")
endif()
