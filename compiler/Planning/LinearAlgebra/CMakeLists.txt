texc_library(TexcLinearAlgebraPlanning TexcLlvm
  ChainRules.cpp
  Decompositions.cpp
  DirectWays.cpp
  Facts.cpp
  Graph.cpp
  Guards.cpp
  Inference.cpp
  InverseRules.cpp
  LeastSquares.cpp
  Plan.cpp
  Pool.cpp
  PoolFunctions.cpp
  PoolProducts.cpp
  PoolSums.cpp
  Printer.cpp
  ProductKernels.cpp
  Rules.cpp
  Sharing.cpp
  Substitution.cpp
  SumRules.cpp
  UpdateRules.cpp)
target_link_libraries(TexcLinearAlgebraPlanning PUBLIC TexcScalars)
