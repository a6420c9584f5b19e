# CMake before 3.25.2, as Debian 12 has it, does not know that nvcc has C++20.
macro(texc_allow_cuda_20)
  if(CMAKE_VERSION VERSION_LESS 3.25.2 AND CMAKE_CUDA_COMPILER_ID STREQUAL NVIDIA)
    set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
    set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
    list(APPEND CMAKE_CUDA_COMPILE_FEATURES cuda_std_20)
    list(APPEND CMAKE_CUDA20_COMPILE_FEATURES cuda_std_20)
  endif()
endmacro()

# texc_add_library(NAME [STATIC | SHARED | OBJECT] FILE...
#                  [EXTERN_C] [TUNING_STORE STORE] [OPTIONS OPTION...])
#
# Adds a library with one function for each expression file. Whatever links it can include
# "STEM.hpp" and, with EXTERN_C, "STEM.h". With --target=cuda it is CUDA, which the project must have
# enabled. OPTIONS go to texc. The code is generated again when a
# file, an option, the tuning store or texc itself changes.
function(texc_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "STATIC;SHARED;OBJECT;EXTERN_C" "TUNING_STORE" "OPTIONS")
  if(NOT TARGET texc::texc)
    message(FATAL_ERROR "texc_add_library needs the compiler, but this texc is the runtime alone")
  endif()
  if(NOT arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "texc_add_library(${name}) needs an expression file")
  endif()

  set(options ${arg_OPTIONS})
  set(source_extension cpp)
  set(runtime texc::runtime)
  if(options MATCHES "(^|;)--?target[=;]cuda(;|$)")
    set(source_extension cu)
    set(runtime texc::cuda)
    if(NOT TARGET texc::cuda OR NOT CMAKE_CUDA_COMPILER_LOADED)
      message(FATAL_ERROR "texc_add_library(${name}) needs the language CUDA and texc's component cuda")
    endif()
  endif()
  set(extensions ${source_extension} hpp)
  if(arg_EXTERN_C)
    list(APPEND options --extern-c)
    list(APPEND extensions h)
  endif()
  # The store in the user's cache folder would be an input that the build cannot see.
  if(arg_TUNING_STORE)
    cmake_path(ABSOLUTE_PATH arg_TUNING_STORE)
    list(APPEND options --tuning-store=${arg_TUNING_STORE})
  else()
    list(APPEND options --ignore-tuning)
  endif()

  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name}.texc)
  set(sources)
  foreach(file IN LISTS arg_UNPARSED_ARGUMENTS)
    cmake_path(ABSOLUTE_PATH file)
    cmake_path(GET file STEM LAST_ONLY stem)
    if("${folder}/${stem}.${source_extension}" IN_LIST sources)
      message(FATAL_ERROR "texc_add_library(${name}) has two files named ${stem}")
    endif()
    list(TRANSFORM extensions PREPEND ${folder}/${stem}. OUTPUT_VARIABLE outputs)
    add_custom_command(OUTPUT ${outputs}
      COMMAND texc::texc ${file} ${options} -o ${folder}/${stem}.${source_extension}
      DEPENDS texc::texc ${file} ${arg_TUNING_STORE}
      COMMENT "Compiling ${stem} with texc"
      VERBATIM)
    list(APPEND sources ${outputs})
  endforeach()

  set(type)
  foreach(candidate STATIC SHARED OBJECT)
    if(arg_${candidate})
      list(APPEND type ${candidate})
    endif()
  endforeach()
  add_library(${name} ${type} ${sources})
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${folder}>)
  target_link_libraries(${name} PUBLIC ${runtime})
  # Generated loops rely on the vectoriser.
  target_compile_options(${name} PRIVATE
    $<$<NOT:$<CONFIG:Debug>>:-O3> $<$<COMPILE_LANGUAGE:CXX>:-fno-math-errno>)
  set_target_properties(${name} PROPERTIES CUDA_RUNTIME_LIBRARY Shared)
endfunction()
