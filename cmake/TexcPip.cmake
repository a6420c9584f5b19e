# The settings of a build that pip has started: the package alone, by the tools of the default
# preset where those are installed.
set(TEXC_BUILD_PYTHON ON CACHE BOOL "")
set(TEXC_BUILD_TESTS OFF CACHE BOOL "")
set(TEXC_BUILD_CUDA OFF CACHE BOOL "")

find_program(TEXC_CLANG clang++-22)
if(TEXC_CLANG AND NOT DEFINED CMAKE_CXX_COMPILER AND "$ENV{CXX}" STREQUAL "")
  set(CMAKE_CXX_COMPILER ${TEXC_CLANG} CACHE FILEPATH "")
endif()
