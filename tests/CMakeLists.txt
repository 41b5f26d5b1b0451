if(EMSCRIPTEN)
  # An installed GoogleTest is the host's, so it is built again from the sources that Debian ships with it.
  if(EXISTS /usr/src/googletest AND NOT FETCHCONTENT_SOURCE_DIR_GOOGLETEST)
    set(FETCHCONTENT_SOURCE_DIR_GOOGLETEST /usr/src/googletest)
  endif()
  set(gtest_disable_pthreads ON CACHE BOOL "" FORCE)
  set(BUILD_GMOCK OFF CACHE BOOL "" FORCE)
  set(CMAKE_EXECUTABLE_SUFFIX .cjs)
  add_link_options(-sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sEXIT_RUNTIME -sENVIRONMENT=node)
endif()

set(INSTALL_GTEST OFF)
FetchContent_MakeAvailable(googletest)
include(GoogleTest)
if(EMSCRIPTEN)
  target_compile_options(gtest PRIVATE -w -O1) # built here, but not ours to mend or to make fast
endif()

# One test program for each layer, from the files in the folder of that name.
function(carom_tests layer)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  add_executable(${layer}_tests ${sources})
  carom_target(${layer}_tests)
  target_link_libraries(${layer}_tests PRIVATE carom::${layer} GTest::gtest_main)
  if(EMSCRIPTEN)
    add_test(NAME ${layer} COMMAND ${layer}_tests --gtest_brief=1) # one start of Node for them all
  else()
    # Optimising assertions takes far longer than running them.
    list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
    set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -O0)
    gtest_discover_tests(${layer}_tests DISCOVERY_MODE PRE_TEST)
  endif()
endfunction()

carom_tests(core)
target_link_libraries(core_tests PRIVATE xsimd)

add_executable(state_hash bits/state_hash.cpp core/support/worlds.cpp)
carom_target(state_hash)
target_link_libraries(state_hash PRIVATE carom::core)

if(EMSCRIPTEN)
  add_test(NAME NativeAndWasmGiveTheSameBits COMMAND ${CMAKE_COMMAND}
    -DNATIVE=${PROJECT_BINARY_DIR}/../native/tests/state_hash -DWASM=$<TARGET_FILE:state_hash>
    "-DNODE=${CMAKE_CROSSCOMPILING_EMULATOR}" -P ${CMAKE_CURRENT_SOURCE_DIR}/bits/compare.cmake)
  return() # the other layers are tested natively
endif()

add_subdirectory(fuzz)
carom_tests(sandbox)
carom_tests(scene)
target_compile_definitions(scene_tests PRIVATE CAROM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
