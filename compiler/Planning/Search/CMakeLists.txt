texc_library(TexcSearch TexcLlvm
  ChainRules.cpp
  DirectRules.cpp
  Graph.cpp
  InverseRules.cpp
  KnownFactorRules.cpp
  LeastSquares.cpp
  Limits.cpp
  NestRules.cpp
  NetworkFactoring.cpp
  NetworkRules.cpp
  Plan.cpp
  Printer.cpp
  Rules.cpp
  Sharing.cpp
  SparseRules.cpp
  SumRules.cpp
  UpdateRules.cpp)
target_link_libraries(TexcSearch PUBLIC TexcDensePlanning TexcSparsePlanning)
