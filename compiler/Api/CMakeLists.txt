# The parts that need no MLIR, which build quickly.
texc_library(TexcApiSupport TexcLlvm
  Build/BuildCache.cpp
  Build/Cache.cpp
  Build/Libraries.cpp
  Build/Toolchain.cpp
  Decomposition/Factors.cpp
  Decomposition/Observations.cpp
  Decomposition/Programs.cpp
  Decomposition/Scaling.cpp
  Inspect/PlanFormats.cpp
  Operands/Bind.cpp
  Operands/Noise.cpp
  Operands/Signature.cpp
  Operands/Sizes.cpp
  Operands/SparseValue.cpp
  Operands/Stack.cpp
  Operands/Violations.cpp
  Support/Interruption.cpp
  Support/SourceError.cpp
  Support/Text.cpp
  Tuning/Store.cpp)
find_package(SQLite3 REQUIRED)
target_link_libraries(TexcApiSupport
  PUBLIC $<${links_shared}:texc::runtime> TexcDiagnostics
  PRIVATE SQLite::SQLite3 TexcContractionPlanning TexcHlsPlanning ${CMAKE_DL_LIBS})
file(RELATIVE_PATH lib_to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set_property(SOURCE Build/Toolchain.cpp PROPERTY COMPILE_DEFINITIONS
  TEXC_CXX_COMPILER="${CMAKE_CXX_COMPILER}" TEXC_LIB_TO_INCLUDE="${lib_to_include}"
  TEXC_CUDA_COMPILER="$<IF:$<BOOL:${TEXC_BUILD_CUDA}>,${CMAKE_CUDA_COMPILER},nvcc>")
set_property(SOURCE Build/Libraries.cpp PROPERTY COMPILE_DEFINITIONS
  TEXC_CUDA_LIBRARY="libtexc_cuda.so.${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}")

texc_library(TexcApi TexcMlir
  Adapt.cpp
  Call.cpp
  Decomposition.cpp
  Entry.cpp
  Executable.cpp
  Inspect/EqualExtents.cpp
  Inspect/NaiveFlops.cpp
  Inspect/ReadPlan.cpp
  Inspect/ReadSignature.cpp
  Inspect/WriteEstimates.cpp
  PlanCache.cpp
  Program.cpp
  Running.cpp
  Targets.cpp)
add_library(texc::api ALIAS TexcApi)
set_target_properties(TexcApi PROPERTIES EXPORT_NAME api)
target_link_libraries(TexcApi
  PUBLIC TexcApiSupport
  PRIVATE TexcAnalysis TexcFrontend TexcPipelines TexcTargetCpu TexcTargetCuda TexcTargetHls)

# The runtime's headers are looked for beside its library, where an installed tree has them.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/runtime/include/texc ${PROJECT_BINARY_DIR}/include/texc SYMBOLIC)
