texc_tablegen(Passes.td Passes.h.inc -gen-pass-decls -name LinearAlgebra)

texc_library(TexcLinearAlgebraTransforms TexcMlir
  AlgebraWriter.cpp
  Arrays.cpp
  Commentary.cpp
  Einsums.cpp
  KnownFactors.cpp
  Lowering.cpp
  LowerElementwise.cpp
  LowerFactorizations.cpp
  LowerGuards.cpp
  LowerNetworks.cpp
  LowerProducts.cpp
  LowerScalars.cpp
  LowerSums.cpp
  NameTable.cpp
  Passes.cpp
  Program.cpp)
target_link_libraries(TexcLinearAlgebraTransforms PUBLIC TexcAnalysis TexcContractionPlanning)
