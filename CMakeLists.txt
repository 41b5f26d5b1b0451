cmake_minimum_required(VERSION 3.25)
project(carom VERSION 0.1.0 DESCRIPTION "Exact, fast circle collisions" LANGUAGES C CXX)

option(CAROM_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
string(COMPARE NOTEQUAL "${PROJECT_IS_TOP_LEVEL}" ON inside_another_project)
option(CAROM_CORE_ONLY "Build carom::core and nothing else" ${inside_another_project})
option(CAROM_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

include(cmake/options.cmake)
include(cmake/dependencies.cmake)

# Each layer may include only those above it.
add_subdirectory(src/core)
if(CAROM_CORE_ONLY)
  return()
endif()
add_subdirectory(src/scene)
add_subdirectory(src/sandbox)
add_subdirectory(src/render)
add_subdirectory(src/bindings)
add_subdirectory(src/cli)
add_subdirectory(src/playground)

# scripts/build skips the tests by the environment, which leaves no mark on a later `cmake -B build/native`.
if(CAROM_TESTS AND NOT DEFINED ENV{CAROM_SKIP_TESTS})
  enable_testing()
  add_subdirectory(tests)
endif()
if(PROJECT_IS_TOP_LEVEL AND NOT EMSCRIPTEN)
  include(cmake/install.cmake)
  add_subdirectory(bench)
endif()
