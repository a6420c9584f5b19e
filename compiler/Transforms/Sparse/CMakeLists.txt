texc_tablegen(Passes.td Passes.h.inc -gen-pass-decls -name Sparse)

texc_library(TexcSparseTransforms TexcMlir
  Commentary.cpp
  InferSparsity.cpp
  LowerFunctions.cpp
  LowerNests.cpp
  LowerSparse.cpp
  Multilinear.cpp
  Opening.cpp
  OrderSparse.cpp
  Reader.cpp
  SparsityAnalysis.cpp
  Terms.cpp)
target_link_libraries(TexcSparseTransforms PUBLIC TexcAnalysis TexcSparsePlanning)
