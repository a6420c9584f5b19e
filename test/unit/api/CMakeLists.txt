texc_unit_test(api-test SOURCES AdaptTest.cpp ApiTest.cpp TargetTest.cpp LIBRARIES texc::api TexcAnalysis)
