# Where the installed programs and libraries look for libraries.

# Gives targets one search path, for the build folder and for the prefix. If the path had to change
# at installation, CMake would pad it with empty entries, which stand for the current folder.
function(texc_set_search_path)
  # They find one another by relative paths, so a prefix can be moved.
  file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set(path $ORIGIN/${bin_to_lib} $ORIGIN ${CMAKE_INSTALL_RPATH})
  get_property(has_folder_per_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(has_folder_per_config)
    list(APPEND path $ORIGIN/../../lib/$<CONFIG>)
  else()
    list(APPEND path $ORIGIN/../lib)
  endif()
  # CMake adds the folders of the linked libraries, but for those within the project.
  foreach(prefix IN LISTS CMAKE_PREFIX_PATH)
    cmake_path(IS_PREFIX CMAKE_SOURCE_DIR "${prefix}" in_source)
    cmake_path(IS_PREFIX CMAKE_BINARY_DIR "${prefix}" in_build)
    if(in_source OR in_build)
      list(APPEND path ${prefix}/lib)
    endif()
  endforeach()
  list(REMOVE_DUPLICATES path)
  set_target_properties(${ARGN} PROPERTIES INSTALL_RPATH "${path}" INSTALL_RPATH_USE_LINK_PATH ON)
  # A distribution that wants no path installed still has to run what it builds.
  if(NOT CMAKE_SKIP_INSTALL_RPATH)
    set_target_properties(${ARGN} PROPERTIES BUILD_WITH_INSTALL_RPATH ON)
  endif()
endfunction()
