if(EMSCRIPTEN)
  return()
endif()

set(INSTALL_GTEST OFF)
FetchContent_MakeAvailable(googletest)
include(GoogleTest)

# One test program for each layer, from the files in the folder of that name.
function(carom_tests layer)
  file(GLOB sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  add_executable(${layer}_tests ${sources})
  carom_target(${layer}_tests)
  target_link_libraries(${layer}_tests PRIVATE carom::${layer} GTest::gtest_main)
  gtest_discover_tests(${layer}_tests DISCOVERY_MODE PRE_TEST)
endfunction()

carom_tests(core)
