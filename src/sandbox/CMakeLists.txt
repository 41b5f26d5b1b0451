file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)

# Nothing else here refers to the editor, so a host that makes none links none of it.
add_library(carom_sandbox STATIC ${sources})
add_library(carom::sandbox ALIAS carom_sandbox)
carom_target(carom_sandbox)
target_include_directories(carom_sandbox PUBLIC include)
target_link_libraries(carom_sandbox PUBLIC carom::scene)
if(EMSCRIPTEN)
  # Every figure downloads this code.
  target_compile_options(carom_sandbox PRIVATE -Oz)
  # Except for what runs once for every ball in every frame.
  set_source_files_properties(draw/balls.cpp PROPERTIES COMPILE_OPTIONS -Os)
  # Only running out of memory interrupts these. Freeing their few temporaries then is not worth the download.
  file(GLOB uninterrupted draw/*.cpp input/*.cpp instruments/*.cpp)
  set_property(SOURCE ${uninterrupted} APPEND PROPERTY COMPILE_OPTIONS -fignore-exceptions)
endif()
