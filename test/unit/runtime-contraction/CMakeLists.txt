find_package(hwy REQUIRED)
texc_unit_test(runtime-contraction-test
  SOURCES ContractionTest.cpp
  LIBRARIES texc::runtime hwy::hwy)
target_include_directories(runtime-contraction-test PRIVATE ${PROJECT_SOURCE_DIR}/runtime/src)
