if(NOT EMSCRIPTEN)
  return()
endif()

FetchContent_MakeAvailable(imgui)
add_library(imgui STATIC
  ${imgui_SOURCE_DIR}/imgui.cpp ${imgui_SOURCE_DIR}/imgui_draw.cpp ${imgui_SOURCE_DIR}/imgui_tables.cpp
  ${imgui_SOURCE_DIR}/imgui_widgets.cpp ${imgui_SOURCE_DIR}/backends/imgui_impl_opengl3.cpp)
target_include_directories(imgui SYSTEM PUBLIC ${imgui_SOURCE_DIR} ${imgui_SOURCE_DIR}/backends ui)
target_compile_definitions(imgui PUBLIC IMGUI_USER_CONFIG=<imgui_config.h>)
target_compile_options(imgui PRIVATE -Oz -w)

find_program(NODE node REQUIRED NO_CMAKE_FIND_ROOT_PATH)
add_custom_command(OUTPUT fonts.hpp DEPENDS fonts.js
  COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/fonts.js fonts.hpp)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(carom_playground ${sources} fonts.hpp)
carom_target(carom_playground)
set_target_properties(carom_playground PROPERTIES
  OUTPUT_NAME playground SUFFIX .cjs RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/web
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/page.js)
target_include_directories(carom_playground SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(carom_playground PRIVATE -Oz -sUSE_SDL=2)
target_link_libraries(carom_playground PRIVATE carom::bindings carom_sandbox_bindings carom::render imgui)
target_link_options(carom_playground PRIVATE -Oz -sUSE_SDL=2 --js-library=${CMAKE_CURRENT_SOURCE_DIR}/page.js
  --no-entry -sMODULARIZE -sENVIRONMENT=web -sFILESYSTEM=0 -sINCOMING_MODULE_JS_API=instantiateWasm,canvas
  --emit-symbol-map) # by which bench/playground.js reads a profile

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS left_out.cpp)
file(READ left_out.cpp left_out)
string(REGEX MATCHALL "__wrap_[A-Za-z0-9_]+" wraps "${left_out}")
list(TRANSFORM wraps REPLACE "^__wrap_" "-Wl,--wrap=")
target_link_options(carom_playground PRIVATE ${wraps})
