texc_library(TexcContractionPlanning TexcLlvm
  Candidates.cpp
  Contraction.cpp
  CostModel.cpp
  HeuristicOrder.cpp
  IndexNamer.cpp
  Layouts.cpp
  LoopNests.cpp
  LoopsOverGemm.cpp
  OptimalOrder.cpp
  Order.cpp
  Program.cpp
  Reuse.cpp
  Schedule.cpp
  Subproduct.cpp)
