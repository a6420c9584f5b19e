texc_tablegen(Passes.td Passes.h.inc -gen-pass-decls -name Conversion)

texc_library(TexcConversion TexcMlir
  AlgebraToLinalg/LinalgBuilder.cpp
  AlgebraToLinalg/LowerToLinalg.cpp
  KernelToRuntime/Call.cpp
  KernelToRuntime/Calls.cpp
  KernelToRuntime/LowerToRuntime.cpp
  KernelToRuntime/Nests.cpp
  KernelToRuntime/SparseCalls.cpp
  KernelToRuntime/SparseNests.cpp
  LinalgToAlgebra/Polynomial.cpp
  LinalgToAlgebra/RaiseLinalg.cpp
  LinalgToAlgebra/RaiseSparseSignature.cpp
  Parts.cpp
  Repeat.cpp
  Tensors.cpp)
target_link_libraries(TexcConversion PUBLIC TexcLoopTransforms)
