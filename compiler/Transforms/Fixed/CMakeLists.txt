texc_tablegen(Passes.td Passes.h.inc -gen-pass-decls -name Fixed)

texc_library(TexcFixedTransforms TexcMlir
  FindZeros.cpp
  FuseSolves.cpp
  Groups.cpp
  InlineKernels.cpp
  Small.cpp
  Stack.cpp
  StageOperands.cpp)
target_link_libraries(TexcFixedTransforms PUBLIC TexcBufferTransforms TexcNestDialect)
