texc_tablegen(Passes.td Passes.h.inc -gen-pass-decls -name Contraction)

texc_library(TexcContractionTransforms TexcMlir
  BlockProgram.cpp
  Formulas.cpp
  LowerContractions.cpp
  LowerUnfoldings.cpp
  OrderContractions.cpp
  SinkPermutations.cpp)
target_link_libraries(TexcContractionTransforms PUBLIC TexcLinearAlgebraTransforms)
