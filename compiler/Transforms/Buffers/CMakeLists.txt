texc_tablegen(Passes.td Passes.h.inc -gen-pass-decls -name Buffer)

texc_library(TexcBufferTransforms TexcMlir
  AliasSets.cpp
  AssignWorkspace.cpp
  Bufferize.cpp
  CoalesceBuffers.cpp
  Copies.cpp
  DropFills.cpp
  Lifetime.cpp
  MakeViews.cpp
  ResolveLayouts.cpp
  Reversals.cpp)
target_link_libraries(TexcBufferTransforms PUBLIC TexcAnalysis)
