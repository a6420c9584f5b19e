texc_tablegen(Passes.td Passes.h.inc -gen-pass-decls -name Sparse)

texc_library(TexcSparseTransforms TexcMlir
  Commentary.cpp
  InferSparsity.cpp
  LowerFunctions.cpp
  LowerNests.cpp
  LowerSparse.cpp
  Multilinear.cpp
  NestWriter.cpp
  OrderSparse.cpp
  Slice.cpp
  SparsityAnalysis.cpp)
target_link_libraries(TexcSparseTransforms PUBLIC TexcLinearAlgebraTransforms)
