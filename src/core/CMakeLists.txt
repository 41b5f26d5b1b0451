set(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL ${CAROM_TESTS}) # the tests of fast/ use xsimd too
FetchContent_MakeAvailable(xsimd)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(carom_core STATIC ${sources})
add_library(carom::core ALIAS carom_core)
carom_target(carom_core)
target_compile_features(carom_core PUBLIC cxx_std_20)
target_include_directories(carom_core PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(carom_core PRIVATE $<BUILD_INTERFACE:xsimd>)
if(EMSCRIPTEN)
  # Every figure downloads this code, so only the inner loops of a step are compiled for speed.
  set_source_files_properties(broadphase/cast.cpp contacts/grips.cpp world/edits.cpp world/queries.cpp
    world/validate.cpp PROPERTIES COMPILE_OPTIONS -Oz)
  set_source_files_properties(broadphase/box_tree.cpp contacts/membership.cpp impacts/cluster.cpp
    model/touch.cpp model/walls.cpp modes/handover.cpp modes/transition.cpp modes/untangle.cpp world/step.cpp
    PROPERTIES COMPILE_OPTIONS -Os)
  target_compile_options(carom_core PRIVATE -O2 -fno-unroll-loops)
endif()
