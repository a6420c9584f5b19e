texc_tablegen(Passes.td Passes.h.inc -gen-pass-decls -name Part)
texc_library(TexcPartTransforms TexcMlir
  BlockSolves.cpp
  ExpandBlocks.cpp
  ExpandTriangles.cpp
  Grid.cpp
  LowerParts.cpp
  Masks.cpp
  NarrowSlices.cpp)
target_link_libraries(TexcPartTransforms PUBLIC TexcSparseTransforms)
