# Finds LLVM and MLIR 22 and defines the helpers that the compiler's libraries are built with.

find_package(MLIR REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR "texc needs MLIR 22 but found ${LLVM_PACKAGE_VERSION}; set MLIR_DIR")
endif()
list(APPEND CMAKE_MODULE_PATH ${MLIR_CMAKE_DIR} ${LLVM_CMAKE_DIR})
include(TableGen)
include(AddLLVM)
include(AddMLIR)

# Generated headers count as system headers: their warnings are not ours to mend.
add_library(TexcLlvm INTERFACE)
target_include_directories(TexcLlvm INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_include_directories(TexcLlvm SYSTEM INTERFACE
  "$<BUILD_INTERFACE:${LLVM_INCLUDE_DIRS};${MLIR_INCLUDE_DIRS};${PROJECT_BINARY_DIR}/generated>")
target_compile_features(TexcLlvm INTERFACE cxx_std_20)
# A target that sets TEXC_SELF_CONTAINED names LLVM's archives and a runtime itself.
set(links_shared "$<NOT:$<BOOL:$<TARGET_PROPERTY:TEXC_SELF_CONTAINED>>>")
target_link_libraries(TexcLlvm INTERFACE $<${links_shared}:LLVM> fmt::fmt)
# The stable sort of libstdc++ 12 calls a function that the library itself deprecates, and Clang
# warns of that in whatever sorts. This drops the library's marks, and keeps LLVM's.
target_compile_options(TexcLlvm INTERFACE "$<BUILD_INTERFACE:$<$<CXX_COMPILER_ID:Clang>:-U__DEPRECATED>>")

# Code that only walks and builds IR is never hot, and compiles much faster at -O1.
add_library(TexcMlir INTERFACE)
target_link_libraries(TexcMlir INTERFACE TexcLlvm $<${links_shared}:MLIR>)
target_compile_options(TexcMlir INTERFACE $<BUILD_INTERFACE:$<$<OR:$<CONFIG:Release>,$<CONFIG:>>:-O1>>)

set(llvm_headers <fmt/format.h> <fmt/ranges.h> <llvm/ADT/STLExtras.h> <llvm/ADT/SetVector.h>
  <llvm/ADT/StringExtras.h> <llvm/ADT/StringSet.h> <llvm/Support/raw_ostream.h> <cmath> <filesystem>
  <map> <set> <variant>)
set(mlir_headers ${llvm_headers}
  <mlir/Dialect/Arith/IR/Arith.h> <mlir/Dialect/Func/IR/FuncOps.h> <mlir/IR/Matchers.h>
  <mlir/IR/PatternMatch.h> <mlir/Interfaces/DestinationStyleOpInterface.h> <mlir/Pass/Pass.h>)
texc_shared_headers(TexcLlvmHeaders TexcLlvm ${llvm_headers})
texc_shared_headers(TexcMlirHeaders TexcMlir ${mlir_headers})
# The precompiled headers of each base. A folder may set larger ones for its libraries.
set(TexcLlvm_HEADERS TexcLlvmHeaders)
set(TexcMlir_HEADERS TexcMlirHeaders)

# texc_library(NAME BASE SOURCE...) adds a library of the compiler. BASE is TexcLlvm or TexcMlir.
# It is installed, with the headers of its folder, if texc::mlir or texc::api depends on it.
function(texc_library name base)
  add_library(${name} STATIC ${ARGN})
  target_link_libraries(${name} PUBLIC ${base})
  target_precompile_headers(${name} REUSE_FROM ${${base}_HEADERS})
endfunction()

add_custom_target(texc-generated)
add_dependencies(TexcMlir texc-generated)

function(texc_run_tablegen source path)
  list(TRANSFORM MLIR_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE includes)
  file(RELATIVE_PATH shown ${PROJECT_BINARY_DIR} ${path})
  add_custom_command(OUTPUT ${path}
    COMMAND mlir-tblgen ${ARGN} ${includes} -I${PROJECT_SOURCE_DIR} --write-if-changed
            ${source} -o ${path} -d ${path}.d
    DEPENDS ${source}
    DEPFILE ${path}.d
    COMMENT "Generating ${shown}")
endfunction()

# texc_tablegen(SOURCE.td OUTPUT FLAG...) runs mlir-tblgen. Sources include the result by its path
# from the project's root, as they do any other header. Passes also go into the reference.
function(texc_tablegen source output)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  set(path ${PROJECT_BINARY_DIR}/generated/${folder}/${output})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated/${folder})
  texc_run_tablegen(${CMAKE_CURRENT_SOURCE_DIR}/${source} ${path} ${ARGN})
  string(MAKE_C_IDENTIFIER "generate-${folder}-${output}" target)
  add_custom_target(${target} DEPENDS ${path})
  add_dependencies(texc-generated ${target})
  if("-gen-pass-decls" IN_LIST ARGN)
    set_property(GLOBAL APPEND PROPERTY TEXC_PASS_FILES ${folder}/${source})
  endif()
endfunction()
