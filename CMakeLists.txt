cmake_minimum_required(VERSION 3.25)
project(tabard VERSION 1.0.0 DESCRIPTION "A compiler and validator for game content" LANGUAGES CXX)

option(TABARD_BUILD_TESTS "Build the tests and samples" ${PROJECT_IS_TOP_LEVEL})
option(TABARD_FUZZ "Build the libFuzzer targets instead of the tests" OFF)
option(TABARD_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()

add_subdirectory(compiler/runtime)
add_subdirectory(compiler)

if(TABARD_FUZZ)
  add_subdirectory(tests/fuzz)
elseif(TABARD_BUILD_TESTS)
  enable_testing()
  add_subdirectory(samples)
  add_subdirectory(tests)
endif()
