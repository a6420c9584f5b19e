texc_tablegen(Passes.td Passes.h.inc -gen-pass-decls -name Factorization)

texc_library(TexcFactorizationTransforms TexcMlir LowerFactorizations.cpp)
target_link_libraries(TexcFactorizationTransforms PUBLIC TexcAnalysis)
