# Makes a whole package in `package`, which Python can import where it lies. The component `python`
# installs its built files, to which the wheel adds the sources.
set(package ${CMAKE_CURRENT_BINARY_DIR}/texc)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module NumPy)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)
find_package(LAPACK REQUIRED)
find_package(ZLIB REQUIRED)
find_package(hwy REQUIRED)

# The runtime's objects, linked again with GCC's OpenMP. LLVM's would abort a process that has
# started another copy of itself or Intel's, as one with MKL has.
add_library(texc_python_runtime SHARED $<TARGET_OBJECTS:texc_runtime>)
target_link_libraries(texc_python_runtime PRIVATE
  -l:libgomp.so.1 LAPACK::LAPACK fmt::fmt hwy::hwy ZLIB::ZLIB ${CMAKE_DL_LIBS})
set_target_properties(texc_python_runtime PROPERTIES OUTPUT_NAME texc_runtime LINKER_LANGUAGE CXX)
set(libraries texc_python_runtime)
if(TARGET texc_mumps)
  add_library(texc_python_mumps MODULE $<TARGET_OBJECTS:texc_mumps>)
  target_link_libraries(texc_python_mumps PRIVATE ${TEXC_MUMPS_LIBRARY})
  set_target_properties(texc_python_mumps PROPERTIES OUTPUT_NAME texc_mumps LINKER_LANGUAGE CXX)
  list(APPEND libraries texc_python_mumps)
endif()

# Of LLVM's 250 MB the linker takes what texc uses. None of it is exported, since JAX, Numba and
# others bring an LLVM of their own.
file(GLOB archives ${LLVM_LIBRARY_DIR}/libMLIR*.a ${LLVM_LIBRARY_DIR}/libLLVM*.a)
list(FILTER archives EXCLUDE REGEX "(Test|CAPI)[^/]*$")
if(NOT archives MATCHES "libMLIRIR\\.a" OR NOT archives MATCHES "libLLVMSupport\\.a")
  message(FATAL_ERROR "The Python package needs the static libraries of LLVM and MLIR, but "
    "${LLVM_LIBRARY_DIR} lacks them. On Debian 12, scripts/setup installs them.")
endif()
list(JOIN archives "\"\n\"" archives)
file(CONFIGURE OUTPUT llvm.ld CONTENT "GROUP(\n\"${archives}\"\n)\n")

nanobind_add_module(texc_python_core NOMINSIZE NOSTRIP NB_SUPPRESS_WARNINGS
  native/Decompositions.cpp
  native/Dispatcher.cpp
  native/Interpreter.cpp
  native/Module.cpp
  native/Programs.cpp
  native/Results.cpp
  native/Values.cpp
  native/Variant.cpp)
target_link_libraries(texc_python_core PRIVATE TexcApi)
# Debian links the headers of its own, older NumPy into Python's folder, so these must come first.
target_include_directories(texc_python_core SYSTEM BEFORE PRIVATE ${Python_NumPy_INCLUDE_DIRS})
target_compile_definitions(texc_python_core PRIVATE TEXC_VERSION="${PROJECT_VERSION}")
file(CONFIGURE OUTPUT exports.map CONTENT "{ global: PyInit__core; local: *; };\n")
target_link_options(texc_python_core PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map)
set_target_properties(texc_python_core PROPERTIES OUTPUT_NAME _core)

add_executable(texc_python_command ../tools/texc/main.cpp)
target_link_libraries(texc_python_command PRIVATE TexcDriver)
set_target_properties(texc_python_command PROPERTIES OUTPUT_NAME texc)

# Only the last library of a link can resolve what all the others need.
add_library(texc_static_llvm INTERFACE)
target_link_libraries(texc_static_llvm INTERFACE
  ${CMAKE_CURRENT_BINARY_DIR}/llvm.ld texc_python_runtime ZLIB::ZLIB -l:libzstd.so.1)
target_link_libraries(TexcLlvm INTERFACE "$<BUILD_INTERFACE:$<$<NOT:${links_shared}>:texc_static_llvm>>")
foreach(program texc_python_core texc_python_command)
  set_target_properties(${program} PROPERTIES TEXC_SELF_CONTAINED ON)
  target_include_directories(${program} PRIVATE ${PROJECT_SOURCE_DIR}/runtime/include)
  target_link_options(${program} PRIVATE LINKER:--gc-sections,--as-needed)
endforeach()

# Puts a target in `folder` of the package, from where `to_lib` leads to the runtime.
function(texc_package target folder to_lib)
  set_target_properties(${target} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${package}/${folder} RUNTIME_OUTPUT_DIRECTORY ${package}/${folder}
    INSTALL_RPATH "$ORIGIN/${to_lib};${TEXC_OPENMP_BLAS_DIR}" INSTALL_RPATH_USE_LINK_PATH ON
    BUILD_WITH_INSTALL_RPATH ON)
  install(TARGETS ${target} DESTINATION texc/${folder} COMPONENT python EXCLUDE_FROM_ALL)
  add_dependencies(texc-python ${target})
endfunction()

add_custom_target(texc-python)
texc_package(texc_python_core . lib)
texc_package(texc_python_command bin ../lib)
foreach(library IN LISTS libraries)
  texc_package(${library} lib .)
endforeach()
install(DIRECTORY ../runtime/include DESTINATION texc COMPONENT python EXCLUDE_FROM_ALL)

file(MAKE_DIRECTORY ${package})
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/runtime/include ${package}/include SYMBOLIC)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/texc texc/*.py)
foreach(source IN LISTS sources)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/texc/${source} ${package}/${source} SYMBOLIC)
endforeach()
