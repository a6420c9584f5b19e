texc_library(TexcSparsePlanning TexcLlvm Choice.cpp CostModel.cpp Nest.cpp)
target_link_libraries(TexcSparsePlanning PUBLIC TexcSparsity)
