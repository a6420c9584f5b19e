cmake_minimum_required(VERSION 3.25)
project(solve LANGUAGES C CXX)

# The targets exist already if a parent project has added texc, as with FetchContent.
if(NOT TARGET texc::api)
  find_package(texc 0.1 REQUIRED COMPONENTS api)
endif()

add_executable(solve main.cpp)
target_link_libraries(solve PRIVATE texc::api)
