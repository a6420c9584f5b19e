# Reading and checking need no MLIR; only the last step builds IR.
texc_library(TexcLanguage TexcLlvm
  Check/Checker.cpp
  Check/Evaluator.cpp
  Check/Fit.cpp
  Check/IndexExtents.cpp
  Check/IndexNotation.cpp
  Check/LoopVariables.cpp
  Check/MatrixAlgebra.cpp
  Check/Operands.cpp
  Check/Properties.cpp
  Check/Sizes.cpp
  Check/TensorFunctions.cpp
  Check/Unfoldings.cpp
  Latex/Atoms.cpp
  Latex/Conditionals.cpp
  Latex/Directives.cpp
  Latex/Document.cpp
  Latex/Equations.cpp
  Latex/Expander.cpp
  Latex/Factors.cpp
  Latex/IndexRanges.cpp
  Latex/Input.cpp
  Latex/Lexer.cpp
  Latex/Macros.cpp
  Latex/Meanings.cpp
  Latex/Names.cpp
  Latex/Notations.cpp
  Latex/Parser.cpp
  Latex/Printer.cpp
  Latex/Reader.cpp
  Latex/Readings.cpp
  Latex/Scope.cpp
  Latex/Scripts.cpp
  Latex/Selection.cpp
  Latex/Statements.cpp
  Latex/Summation.cpp
  Latex/Vocabulary.cpp
  Plain/ExpressionParser.cpp
  Plain/Lexer.cpp
  Plain/Parser.cpp
  Plain/Printer.cpp
  Diagnostics.cpp
  Program.cpp)

texc_library(TexcFrontend TexcMlir Frontend.cpp Lowering.cpp Signature.cpp)
target_link_libraries(TexcFrontend PUBLIC TexcDialects PRIVATE TexcLanguage)
