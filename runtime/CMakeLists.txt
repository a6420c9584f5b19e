include(TexcBlas)
find_package(OpenMP REQUIRED COMPONENTS CXX)

add_library(texc_runtime SHARED
  src/checks.cpp src/kept.cpp src/memory.cpp src/parallel.cpp src/progress.cpp src/signs.cpp
  src/workspace.cpp)
add_library(texc::runtime ALIAS texc_runtime)
target_compile_features(texc_runtime PUBLIC cxx_std_20)
target_include_directories(texc_runtime
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
set_target_properties(texc_runtime PROPERTIES EXPORT_NAME runtime
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
# OpenMP precedes the BLAS so that a BLAS built on another OpenMP library binds to ours, and the
# two share one pool of threads.
target_link_libraries(texc_runtime PRIVATE OpenMP::OpenMP_CXX LAPACK::LAPACK BLAS::BLAS fmt::fmt)
texc_precompile(texc_runtime <algorithm> <array> <atomic> <cmath> <functional> <memory> <numeric>
  <optional> <span> <stdexcept> <string> <vector> <fmt/ranges.h>)

add_subdirectory(src/c)
add_subdirectory(src/contraction)
add_subdirectory(src/dense)
add_subdirectory(src/files)
add_subdirectory(src/gemm)
add_subdirectory(src/host)
add_subdirectory(src/simd)
add_subdirectory(src/solvers)
add_subdirectory(src/sparse)
if(TEXC_BUILD_CUDA)
  add_subdirectory(src/cuda)
endif()
