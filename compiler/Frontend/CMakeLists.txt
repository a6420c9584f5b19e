texc_library(TexcLanguage TexcLlvm
  Plain/ExpressionParser.cpp
  Plain/Lexer.cpp
  Plain/Parser.cpp
  Plain/Printer.cpp
  Diagnostics.cpp
  Shape.cpp)
target_link_libraries(TexcLanguage PUBLIC TexcDiagnostics TexcScalars)

# The LaTeX reader reaches the checker through Scope.cpp alone, and so compiles without MLIR.
texc_library(TexcChecker TexcMlir
  Check/Ambiguities.cpp
  Check/Arguments.cpp
  Check/Batches.cpp
  Check/Blocks.cpp
  Check/Checker.cpp
  Check/Coverage.cpp
  Check/DeadCode.cpp
  Check/Evaluator.cpp
  Check/Factorizations.cpp
  Check/Functions.cpp
  Check/IndexExtents.cpp
  Check/IndexNotation.cpp
  Check/IndexedAlgebra.cpp
  Check/IndexUses.cpp
  Check/IrBuilder.cpp
  Check/Logarithms.cpp
  Check/LoopVariables.cpp
  Check/MatrixAlgebra.cpp
  Check/Loops.cpp
  Check/MatrixFunctions.cpp
  Check/Operands.cpp
  Check/Parts.cpp
  Check/Properties.cpp
  Check/Reductions.cpp
  Check/Resolver.cpp
  Check/Signature.cpp
  Check/Sizes.cpp
  Check/SparseSums.cpp
  Check/Statements.cpp
  Check/TensorFunctions.cpp
  Latex/Scope.cpp)
target_link_libraries(TexcChecker PUBLIC TexcDialects TexcLanguage)

texc_library(TexcLatex TexcLlvm
  Latex/Applications.cpp
  Latex/Arguments.cpp
  Latex/Assembly.cpp
  Latex/AtomReader.cpp
  Latex/Atoms.cpp
  Latex/Bindings.cpp
  Latex/Blocks.cpp
  Latex/BraKets.cpp
  Latex/Calls.cpp
  Latex/Cases.cpp
  Latex/Catalogue.cpp
  Latex/Characters.cpp
  Latex/Conditionals.cpp
  Latex/Conditions.cpp
  Latex/Constants.cpp
  Latex/Definitions.cpp
  Latex/Directives.cpp
  Latex/Document.cpp
  Latex/Doubts.cpp
  Latex/Environments.cpp
  Latex/Equations.cpp
  Latex/Expander.cpp
  Latex/Exponents.cpp
  Latex/Extents.cpp
  Latex/Factors.cpp
  Latex/Files.cpp
  Latex/Groups.cpp
  Latex/Hooks.cpp
  Latex/IndexRanges.cpp
  Latex/Input.cpp
  Latex/Layouts.cpp
  Latex/LeftSides.cpp
  Latex/Lexer.cpp
  Latex/Macros.cpp
  Latex/Meanings.cpp
  Latex/Names.cpp
  Latex/Notations.cpp
  Latex/Numbers.cpp
  Latex/Outputs.cpp
  Latex/Packages.cpp
  Latex/Origins.cpp
  Latex/Parser.cpp
  Latex/Parts.cpp
  Latex/Positions.cpp
  Latex/Printer.cpp
  Latex/Products.cpp
  Latex/Reader.cpp
  Latex/Readings.cpp
  Latex/Recurrences.cpp
  Latex/Reductions.cpp
  Latex/Regrouping.cpp
  Latex/Replacements.cpp
  Latex/Scripts.cpp
  Latex/Selection.cpp
  Latex/Sequences.cpp
  Latex/Slices.cpp
  Latex/Spellings.cpp
  Latex/StandIns.cpp
  Latex/Statements.cpp
  Latex/Substitution.cpp
  Latex/SumLimits.cpp
  Latex/Summation.cpp
  Latex/Tables.cpp
  Latex/Tests.cpp
  Latex/Unknowns.cpp
  Latex/UserFunctions.cpp
  Latex/Views.cpp
  Latex/Vocabulary.cpp)
target_link_libraries(TexcLatex INTERFACE TexcChecker)

texc_library(TexcFrontend TexcMlir Frontend.cpp)
target_link_libraries(TexcFrontend PUBLIC TexcDiagnostics TexcDialects PRIVATE TexcChecker TexcLatex)
