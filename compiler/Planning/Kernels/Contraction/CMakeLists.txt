texc_library(TexcContractionPlanning TexcLlvm
  Candidates.cpp
  CostModel.cpp
  GpuCostModel.cpp
  Layouts.cpp
  LoopNests.cpp
  LoopsOverGemm.cpp
  Program.cpp
  Schedule.cpp)
target_link_libraries(TexcContractionPlanning PUBLIC TexcNetwork)
