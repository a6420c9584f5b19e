texc_library(TexcTargetCuda TexcMlir
  CheckSparse.cpp
  Cuda.cpp
  DevicePrinter.cpp
  KernelPrinter.cpp
  Residence.cpp
  SparsePrinter.cpp)
target_link_libraries(TexcTargetCuda PUBLIC TexcPipelines TexcTargetCpp)
