texc_library(TexcSparsity TexcLlvm Layout.cpp Product.cpp)
