cmake_minimum_required(VERSION 3.25)
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
  set(CMAKE_CUDA_ARCHITECTURES 80)
endif()
project(fit_line LANGUAGES CXX CUDA)

find_package(texc 0.1 REQUIRED COMPONENTS cuda)
texc_add_library(formulas SHARED least_squares.texc EXTERN_C OPTIONS --target=cuda)

add_executable(fit_line fit_line.cu)
target_link_libraries(fit_line PRIVATE formulas)
set_target_properties(fit_line PROPERTIES CUDA_RUNTIME_LIBRARY Shared)
