# Built only by name, and only where Google Benchmark is installed: scripts/bench sees to both.
find_package(benchmark QUIET)
if(NOT benchmark_FOUND)
  return()
endif()
FetchContent_MakeAvailable(nlohmann_json)

add_executable(carom_bench EXCLUDE_FROM_ALL native.cpp)
carom_target(carom_bench)
target_link_libraries(carom_bench PRIVATE carom::scene benchmark::benchmark nlohmann_json::nlohmann_json)
