texc_library(TexcTargetCpp TexcMlir
  Body.cpp
  CallPrinter.cpp
  ContractionPrinters.cpp
  Emit.cpp
  Expression.cpp
  ExternC.cpp
  FixedCalls.cpp
  GroupPrinter.cpp
  Identifiers.cpp
  LoopPrinter.cpp
  NestPrinter.cpp
  PartPrinters.cpp
  Printer.cpp
  PrintPass.cpp
  ScalarPrinters.cpp
  Signature.cpp
  SparseNestPrinters.cpp
  SparsePrinters.cpp
  SparseViews.cpp
  VersionPrinter.cpp
  Writer.cpp)
target_link_libraries(TexcTargetCpp PUBLIC TexcNestDialect TexcPipelines)
