texc_library(TexcContractionPlanning TexcLlvm
  Candidates.cpp
  Contraction.cpp
  CostModel.cpp
  Factoring.cpp
  Guesses.cpp
  HeuristicOrder.cpp
  IndexNamer.cpp
  Layouts.cpp
  LoopNests.cpp
  LoopsOverGemm.cpp
  OptimalOrder.cpp
  Order.cpp
  Pairwise.cpp
  Program.cpp
  Reuse.cpp
  Schedule.cpp
  Subproduct.cpp)
