texc_unit_test(api-test SOURCES ApiTest.cpp TargetTest.cpp LIBRARIES texc::api TexcAnalysis)
