texc_library(TexcHlsPlanning TexcLlvm Latency.cpp)
