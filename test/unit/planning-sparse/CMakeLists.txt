texc_unit_test(sparse-planners
  SOURCES ChoiceTest.cpp NestTest.cpp OrderTest.cpp Reference.cpp
  LIBRARIES TexcSearch)
