FetchContent_MakeAvailable(nlohmann_json)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(carom_scene STATIC ${sources})
add_library(carom::scene ALIAS carom_scene)
carom_target(carom_scene)
target_include_directories(carom_scene PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(carom_scene PUBLIC carom_core PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_compile_definitions(carom_scene PRIVATE JSON_NO_IO)
if(EMSCRIPTEN)
  target_compile_options(carom_scene PRIVATE -Oz)
  set_source_files_properties(parse.cpp PROPERTIES COMPILE_DEFINITIONS strtod=carom_strtod) # host_numbers.cpp
  set_source_files_properties(space.cpp PROPERTIES COMPILE_OPTIONS -Os)
endif()
