texc_library(TexcTargetCuda TexcMlir
  Batches.cpp
  CheckSparse.cpp
  Cuda.cpp
  DevicePrinter.cpp
  KernelPrinter.cpp
  Lacks.cpp
  Residence.cpp
  SparsePrinter.cpp)
target_link_libraries(TexcTargetCuda PUBLIC TexcPipelines TexcTargetCpp)
