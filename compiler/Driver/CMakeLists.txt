# The parts that need no MLIR, which build quickly and which the unit tests link.
texc_library(TexcDriverSupport TexcLlvm
  Checking/Factorizations.cpp
  Checking/Judge.cpp
  Checking/Literal.cpp
  Checking/Noise.cpp
  Checking/Product.cpp
  Checking/Violations.cpp
  CommandLine.cpp
  Commands/Tensor.cpp
  CompileOptions.cpp
  Decomposition/ModelFolder.cpp
  Decomposition/Operands.cpp
  Decomposition/Programs.cpp
  Decomposition/Scaling.cpp
  Errors.cpp
  Execution/Bind.cpp
  Execution/BuildCache.cpp
  Execution/Given.cpp
  Execution/HardOperand.cpp
  Execution/RandomOperand.cpp
  Execution/Sizes.cpp
  Execution/Toolchain.cpp
  Files/Destinations.cpp
  Files/Interruption.cpp
  Files/OutputFiles.cpp
  HlsTarget.cpp
  PlanFormats.cpp
  ShowArray.cpp
  Signature.cpp
  SparseValue.cpp
  TccgFlags.cpp
  Tensor/Drawing.cpp
  Tensor/Report.cpp
  Tensor/TensorFile.cpp
  Text.cpp
  Tuning/Store.cpp)
find_package(SQLite3 REQUIRED)
find_package(LAPACK REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
# The literal evaluation calls the BLAS directly. As in the runtime, OpenMP must precede it.
target_link_libraries(TexcDriverSupport
  PUBLIC texc::runtime
  PRIVATE $<LINK_ONLY:OpenMP::OpenMP_CXX> LAPACK::LAPACK SQLite::SQLite3 TexcContractionPlanning
          TexcHlsPlanning)
set_property(SOURCE Execution/Toolchain.cpp PROPERTY
  COMPILE_DEFINITIONS TEXC_CXX_COMPILER="${CMAKE_CXX_COMPILER}")

texc_library(TexcDriver TexcMlir
  Checking/Evaluate.cpp
  Checking/Reference.cpp
  Checking/Trials.cpp
  Checking/Workload.cpp
  Commands/Bench.cpp
  Commands/Check.cpp
  Commands/Compile.cpp
  Commands/Decompose.cpp
  Commands/Explain.cpp
  Commands/Run.cpp
  Commands/Tune.cpp
  Driver.cpp
  Execution/Executable.cpp
  Execution/Timing.cpp
  Inspect/NaiveFlops.cpp
  Inspect/ReadPlan.cpp
  Inspect/ReadSignature.cpp
  Inspect/WriteEstimates.cpp
  Program.cpp)
target_link_libraries(TexcDriver
  PUBLIC TexcDriverSupport
  PRIVATE TexcAnalysis TexcContractionPlanning TexcFrontend TexcPipelines TexcTargetCpp
          TexcTargetHls ${CMAKE_DL_LIBS})
set_property(SOURCE Driver.cpp PROPERTY COMPILE_DEFINITIONS TEXC_VERSION="${PROJECT_VERSION}")

# texc looks for the runtime's headers in ../include, where an installed tree has them.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/runtime/include/texc ${PROJECT_BINARY_DIR}/include/texc SYMBOLIC)
