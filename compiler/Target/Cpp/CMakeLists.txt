texc_library(TexcTargetCpp TexcMlir
  Body.cpp
  CallPrinter.cpp
  ContractionLoops.cpp
  ContractionPrinters.cpp
  ContractionScope.cpp
  Emit.cpp
  Expression.cpp
  ExternC.cpp
  Identifiers.cpp
  LoopPrinter.cpp
  MapPrinter.cpp
  Printer.cpp
  PrintPass.cpp
  ScalarPrinters.cpp
  Signature.cpp
  SparseLoops.cpp
  SparseNestPrinter.cpp
  SparsePrinters.cpp
  SparseStatements.cpp
  SparseViews.cpp
  VersionPrinter.cpp
  Writer.cpp)
target_link_libraries(TexcTargetCpp PUBLIC TexcAnalysis TexcSparsePlanning)
