texc_tablegen(Passes.td Passes.h.inc -gen-pass-decls -name Loop)

texc_library(TexcLoopTransforms TexcMlir
  AssignLayouts.cpp
  ContractionLoops.cpp
  FusedGrid.cpp
  FusedLoops.cpp
  FusedSchedule.cpp
  LowerToLoops.cpp
  MapLoops.cpp
  NestBuilder.cpp
  ParallelPasses.cpp
  ReductionLoops.cpp
  ShortRows.cpp
  SparseLevels.cpp
  SparsePrefetches.cpp
  SparseStatements.cpp
  SparseThreads.cpp
  VectorFunctions.cpp)
target_link_libraries(TexcLoopTransforms PUBLIC TexcBufferTransforms TexcFixedTransforms
  TexcNestDialect TexcSparsePlanning)
