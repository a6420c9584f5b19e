texc_tablegen(Passes.td Passes.h.inc -gen-pass-decls -name Sparse)

texc_library(TexcSparseTransforms TexcMlir
  Commentary.cpp
  FormKroneckers.cpp
  InferSparsity.cpp
  LowerFunctions.cpp
  LowerNests.cpp
  LowerParts.cpp
  LowerSolves.cpp
  LowerSparse.cpp
  Multilinear.cpp
  NestWriter.cpp
  Operators.cpp
  OrderSparse.cpp
  PlaceSolves.cpp
  PrepareSolves.cpp
  Slice.cpp
  SolveNetwork.cpp
  SolveWriter.cpp
  SparsifyBands.cpp
  SparsityAnalysis.cpp
  Subject.cpp
  ValueNumbers.cpp)
target_link_libraries(TexcSparseTransforms PUBLIC TexcCanonicalizeTransforms TexcLinearAlgebraTransforms)
