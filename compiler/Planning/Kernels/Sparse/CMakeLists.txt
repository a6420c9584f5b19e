texc_library(TexcSparsePlanning TexcLlvm Choice.cpp CostModel.cpp Nest.cpp Solves.cpp)
target_link_libraries(TexcSparsePlanning PUBLIC TexcSparsity)
