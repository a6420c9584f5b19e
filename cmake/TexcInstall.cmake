# What `cmake --install` and CPack ship. No installed file holds the path of the prefix.

include(CMakePackageConfigHelpers)
include(TexcSearchPath)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/texc)

# The runtime.
texc_set_search_path(texc_runtime)
install(TARGETS texc_runtime EXPORT texcTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY runtime/include/ TYPE INCLUDE)
if(TARGET texc_mumps)
  texc_set_search_path(texc_mumps)
  install(TARGETS texc_mumps DESTINATION ${CMAKE_INSTALL_LIBDIR})
endif()

if(TEXC_BUILD_CUDA)
  texc_set_search_path(texc_cuda)
  install(TARGETS texc_cuda EXPORT texcCudaTargets)
  install(EXPORT texcCudaTargets NAMESPACE texc:: DESTINATION ${package_dir})
endif()

set(pc_dir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pc_to_include ${pc_dir} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/texc-runtime.pc.in texc-runtime.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/texc-runtime.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# Appends to the list `result` those of our libraries that `target` links, directly or not.
function(texc_collect_libraries target result)
  get_target_property(links ${target} INTERFACE_LINK_LIBRARIES)
  string(REGEX MATCHALL "Texc[A-Za-z0-9]+" names "${links}")
  foreach(name IN LISTS names)
    if(TARGET ${name} AND NOT name IN_LIST ${result})
      list(APPEND ${result} ${name})
      texc_collect_libraries(${name} ${result})
    endif()
  endforeach()
  return(PROPAGATE ${result})
endfunction()

# Installs the headers and TableGen files of the folder that defines `target`, written or generated.
function(texc_install_headers target destination)
  get_target_property(source ${target} SOURCE_DIR)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${source})
  foreach(root ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/generated)
    if(folder AND EXISTS ${root}/${folder})
      install(DIRECTORY ${root}/${folder}/ DESTINATION ${destination}/${folder}
        FILES_MATCHING PATTERN *.h PATTERN *.h.inc PATTERN *.td)
    endif()
  endforeach()
endfunction()

if(TEXC_BUILD_COMPILER)
  texc_set_search_path(texc texc-opt texc_plugin)
  # Debian's alternatives prefer OpenBLAS's pthreads build, whose threads would compete with ours.
  # Which one a host loads is for the host to say, so only texc's own program names the folder.
  if(TEXC_OPENMP_BLAS_DIR)
    set_property(TARGET texc APPEND PROPERTY INSTALL_RPATH ${TEXC_OPENMP_BLAS_DIR})
  endif()
  install(TARGETS texc texc-opt texc_plugin EXPORT texcTargets)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/reference TYPE DOC FILES_MATCHING PATTERN *.md)
  install(DIRECTORY docs/ TYPE DOC)

  # The libraries behind texc::mlir and texc::api. Their headers stay out of include/texc, which is
  # the runtime's.
  set(mlir_include ${CMAKE_INSTALL_INCLUDEDIR}/texc-mlir)
  set(libraries TexcEmbedding)
  texc_collect_libraries(TexcEmbedding libraries)
  set(api_libraries TexcApi)
  texc_collect_libraries(TexcApi api_libraries)
  list(REMOVE_ITEM api_libraries ${libraries})
  set(folders ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/texc INCLUDES DESTINATION ${mlir_include})
  install(TARGETS ${libraries} EXPORT texcMlirTargets ${folders})
  install(TARGETS ${api_libraries} EXPORT texcApiTargets ${folders})
  install(EXPORT texcMlirTargets NAMESPACE texc:: DESTINATION ${package_dir})
  install(EXPORT texcApiTargets NAMESPACE texc:: DESTINATION ${package_dir})
  foreach(library IN LISTS libraries api_libraries)
    texc_install_headers(${library} ${mlir_include})
  endforeach()
  install(DIRECTORY compiler/Planning compiler/Target DESTINATION ${mlir_include}/compiler
    FILES_MATCHING PATTERN *.h PATTERN *.def)
endif()

# The CMake package.
install(EXPORT texcTargets NAMESPACE texc:: DESTINATION ${package_dir})
configure_file(cmake/texcConfig.cmake.in package/texcConfig.cmake @ONLY)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/package/texcConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_dir})
install(FILES cmake/TexcAddLibrary.cmake DESTINATION ${package_dir})

if(PROJECT_IS_TOP_LEVEL)
  include(TexcPackage)
endif()
