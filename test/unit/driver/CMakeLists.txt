texc_unit_test(driver-support
  SOURCES JudgeTest.cpp LiteralTest.cpp NpyTest.cpp RandomOperandTest.cpp
  LIBRARIES TexcDriverSupport)
