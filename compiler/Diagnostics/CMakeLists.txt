texc_library(TexcDiagnostics TexcLlvm Diagnostic.cpp Utf8.cpp)
