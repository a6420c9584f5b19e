texc_tablegen(Passes.td Passes.h.inc -gen-pass-decls -name Canonicalize)

texc_library(TexcCanonicalizeTransforms TexcMlir
  Canonicalize.cpp
  EinsumBuilder.cpp
  Fit.cpp
  MergedIndices.cpp
  Products.cpp
  Quotients.cpp
  Reshapes.cpp
  Shapes.cpp
  TensorBuilder.cpp)
target_link_libraries(TexcCanonicalizeTransforms PUBLIC TexcAnalysis)
