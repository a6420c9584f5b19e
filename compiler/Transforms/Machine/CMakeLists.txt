texc_tablegen(Passes.td Passes.h.inc -gen-pass-decls -name Machine)

texc_library(TexcMachineTransforms TexcMlir Passes.cpp)
target_link_libraries(TexcMachineTransforms PUBLIC TexcAnalysis)
