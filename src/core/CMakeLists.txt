FetchContent_MakeAvailable(xsimd)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(carom_core STATIC ${sources})
add_library(carom::core ALIAS carom_core)
carom_target(carom_core)
target_compile_features(carom_core PUBLIC cxx_std_20)
target_include_directories(carom_core PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(carom_core PRIVATE $<BUILD_INTERFACE:xsimd>)
