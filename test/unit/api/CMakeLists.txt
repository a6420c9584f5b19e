texc_unit_test(api-test SOURCES ApiTest.cpp LIBRARIES texc::api)
