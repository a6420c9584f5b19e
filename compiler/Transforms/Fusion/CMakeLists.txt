texc_tablegen(Passes.td Passes.h.inc -gen-pass-decls -name Fusion)

texc_library(TexcFusionTransforms TexcMlir
  BlockSizes.cpp
  Chains.cpp
  Formula.cpp
  FuseKernels.cpp
  FusedBuilder.cpp
  IndexedKernel.cpp
  MatrixProducts.cpp
  TileChains.cpp)
target_link_libraries(TexcFusionTransforms PUBLIC TexcBufferTransforms)
