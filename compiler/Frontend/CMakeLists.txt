# Reading and checking need no MLIR; only the last step builds IR.
texc_library(TexcLanguage TexcLlvm
  Check/Ambiguities.cpp
  Check/Checker.cpp
  Check/Evaluator.cpp
  Check/Fit.cpp
  Check/IndexExtents.cpp
  Check/IndexNotation.cpp
  Check/IndexUses.cpp
  Check/LoopVariables.cpp
  Check/MatrixAlgebra.cpp
  Check/Operands.cpp
  Check/Properties.cpp
  Check/Sizes.cpp
  Check/TensorFunctions.cpp
  Check/Unfoldings.cpp
  Latex/Arguments.cpp
  Latex/Atoms.cpp
  Latex/Bindings.cpp
  Latex/Catalogue.cpp
  Latex/Characters.cpp
  Latex/Conditionals.cpp
  Latex/Definitions.cpp
  Latex/Directives.cpp
  Latex/Document.cpp
  Latex/Environments.cpp
  Latex/Equations.cpp
  Latex/Expander.cpp
  Latex/Extents.cpp
  Latex/Factors.cpp
  Latex/Files.cpp
  Latex/Groups.cpp
  Latex/Hooks.cpp
  Latex/IndexRanges.cpp
  Latex/Input.cpp
  Latex/Lexer.cpp
  Latex/Macros.cpp
  Latex/Meanings.cpp
  Latex/Names.cpp
  Latex/Notations.cpp
  Latex/Numbers.cpp
  Latex/Packages.cpp
  Latex/Parser.cpp
  Latex/Printer.cpp
  Latex/Reader.cpp
  Latex/Readings.cpp
  Latex/Regrouping.cpp
  Latex/Scope.cpp
  Latex/Scripts.cpp
  Latex/Selection.cpp
  Latex/StandIns.cpp
  Latex/Statements.cpp
  Latex/Summation.cpp
  Latex/Tests.cpp
  Latex/Vocabulary.cpp
  Plain/ExpressionParser.cpp
  Plain/Lexer.cpp
  Plain/Parser.cpp
  Plain/Printer.cpp
  Diagnostics.cpp
  Program.cpp)
target_link_libraries(TexcLanguage PUBLIC TexcDiagnostics)

texc_library(TexcFrontend TexcMlir Frontend.cpp Lowering.cpp Signature.cpp)
target_link_libraries(TexcFrontend PUBLIC TexcDiagnostics TexcDialects PRIVATE TexcLanguage)
