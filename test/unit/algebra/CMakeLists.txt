texc_unit_test(algebra-functions SOURCES FunctionsTest.cpp LIBRARIES TexcScalars)
