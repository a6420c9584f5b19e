texc_library(TexcSparsePlanning TexcLlvm
  Choice.cpp
  CostModel.cpp
  Layout.cpp
  Nest.cpp
  Order.cpp
  Product.cpp)
