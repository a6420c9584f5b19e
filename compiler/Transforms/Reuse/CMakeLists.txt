texc_tablegen(Passes.td Passes.h.inc -gen-pass-decls -name Reuse)

texc_library(TexcReuseTransforms TexcMlir
  CarryValues.cpp
  InvariantNames.cpp
  Invariants.cpp)
target_link_libraries(TexcReuseTransforms PUBLIC TexcSparseTransforms)
