texc_library(TexcAnalysis TexcMlir Cuts.cpp Einsums.cpp Estimates.cpp Expressions.cpp Extents.cpp
  Factors.cpp HlsFunction.cpp Machine.cpp Names.cpp Parts.cpp Positions.cpp Properties.cpp
  Remarks.cpp Rounding.cpp Spmv.cpp)
target_link_libraries(TexcAnalysis PUBLIC TexcDialects TexcHlsPlanning TexcSearch)
