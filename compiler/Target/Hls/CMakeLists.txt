# The kernel that is written is the runtime's own, so its text is compiled in.
set(header ${PROJECT_SOURCE_DIR}/runtime/include/texc/hls/spmv.hpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} text)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/compiler/Target/Hls/Runtime.inc
  CONTENT "R\"header(@text@)header\"" @ONLY)

texc_library(TexcTargetHls TexcMlir Emit.cpp Hls.cpp Kernel.cpp TestBench.cpp)
target_link_libraries(TexcTargetHls PUBLIC TexcPipelines TexcTargetCpp)
