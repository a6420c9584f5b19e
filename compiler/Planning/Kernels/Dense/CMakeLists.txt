texc_library(TexcDensePlanning TexcLlvm
  Decompositions.cpp
  Guards.cpp
  ProductKernels.cpp)
target_link_libraries(TexcDensePlanning PUBLIC TexcNetwork)
