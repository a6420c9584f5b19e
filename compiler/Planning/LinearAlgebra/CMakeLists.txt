texc_library(TexcLinearAlgebraPlanning TexcLlvm
  ChainRules.cpp
  Chains.cpp
  Decompositions.cpp
  DirectWays.cpp
  Facts.cpp
  Flatten.cpp
  Graph.cpp
  Guards.cpp
  Inference.cpp
  InverseRules.cpp
  Iterations.cpp
  LeastSquares.cpp
  Limits.cpp
  Network.cpp
  NetworkFactoring.cpp
  NetworkRules.cpp
  Plan.cpp
  Pool.cpp
  PoolFunctions.cpp
  PoolModes.cpp
  PoolNetworks.cpp
  PoolProducts.cpp
  PoolSums.cpp
  Printer.cpp
  ProductKernels.cpp
  Rules.cpp
  Sharing.cpp
  Signature.cpp
  Substitution.cpp
  SumRules.cpp
  UpdateRules.cpp)
target_link_libraries(TexcLinearAlgebraPlanning PUBLIC TexcScalars)
target_link_libraries(TexcLinearAlgebraPlanning PUBLIC TexcContractionPlanning)
