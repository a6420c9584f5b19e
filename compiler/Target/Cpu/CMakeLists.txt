texc_library(TexcTargetCpu TexcMlir Cpu.cpp)
target_link_libraries(TexcTargetCpu PUBLIC TexcPipelines TexcTargetCpp)
