texc_library(TexcNetwork TexcLlvm
  Chains.cpp
  Contraction.cpp
  Facts.cpp
  Flatten.cpp
  HeuristicOrder.cpp
  IndexNamer.cpp
  Inference.cpp
  Iterations.cpp
  Network.cpp
  OptimalOrder.cpp
  Order.cpp
  Pool.cpp
  PoolFunctions.cpp
  PoolModes.cpp
  PoolNetworks.cpp
  PoolProducts.cpp
  PoolSparsity.cpp
  PoolSums.cpp
  Signature.cpp
  Substitution.cpp)
target_link_libraries(TexcNetwork PUBLIC TexcScalars TexcSparsity)
