if(EMSCRIPTEN)
  return()
endif()

FetchContent_MakeAvailable(CLI11)

add_executable(carom_cli main.cpp progress.cpp trajectory.cpp)
carom_target(carom_cli)
set_target_properties(carom_cli PROPERTIES OUTPUT_NAME carom RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(carom_cli PRIVATE CAROM_VERSION="${PROJECT_VERSION}")
target_link_libraries(carom_cli PRIVATE carom::scene CLI11::CLI11)
# Reading arguments is never hot, and the library takes long to optimise.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
