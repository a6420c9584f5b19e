# The parts that need no MLIR, which build quickly and which the unit tests link.
texc_library(TexcDriverSupport TexcLlvm
  Checking/Assertions.cpp
  Checking/Factorizations.cpp
  Checking/Judge.cpp
  Checking/Literal.cpp
  Checking/MatrixFunctions.cpp
  Checking/Product.cpp
  Decomposition/ModelFolder.cpp
  Decomposition/Operands.cpp
  Files/Destinations.cpp
  Files/OutputFiles.cpp
  Inputs/Bindings.cpp
  Inputs/HardOperand.cpp
  Inputs/RandomOperand.cpp
  Options/CommandLine.cpp
  Support/Messages.cpp
  Support/ShowArray.cpp
  Tensor/Drawing.cpp
  Tensor/Report.cpp
  Tensor/TensorFile.cpp)
find_package(CLI11 2.1 REQUIRED)
find_package(LAPACK REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
# The literal evaluation calls the BLAS directly. As in the runtime, OpenMP must precede it.
target_link_libraries(TexcDriverSupport
  PUBLIC TexcApiSupport
  PRIVATE $<${links_shared}:$<LINK_ONLY:OpenMP::OpenMP_CXX>> LAPACK::LAPACK CLI11::CLI11)

texc_library(TexcDriver TexcMlir
  Checking/Evaluate.cpp
  Checking/Reference.cpp
  Checking/ReferenceFunction.cpp
  Checking/Trials.cpp
  Checking/Workload.cpp
  Commands/Bench.cpp
  Commands/Check.cpp
  Commands/Compile.cpp
  Commands/Decompose.cpp
  Commands/Explain.cpp
  Commands/Run.cpp
  Commands/Tensor.cpp
  Commands/Timing.cpp
  Commands/Tune.cpp
  Driver.cpp
  Options/CompileOptions.cpp
  Options/HlsFlags.cpp
  Options/TccgFlags.cpp)
target_link_libraries(TexcDriver PUBLIC TexcApi TexcDriverSupport
  PRIVATE TexcAnalysis TexcCanonicalizeTransforms)
set_property(SOURCE Driver.cpp PROPERTY COMPILE_DEFINITIONS TEXC_VERSION="${PROJECT_VERSION}")
