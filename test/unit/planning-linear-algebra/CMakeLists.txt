texc_unit_test(planning-linear-algebra-test
  SOURCES Dense.cpp InferenceTest.cpp PlanTest.cpp
  LIBRARIES TexcSearch)
