if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# A fused multiply-add rounds once instead of twice, so results would differ between processors.
add_compile_options(-ffp-contract=off -fno-math-errno)

if(EMSCRIPTEN)
  add_compile_options(-msimd128 -fwasm-exceptions)
  add_link_options(-msimd128 -fwasm-exceptions -Wno-version-check)
endif()

if(CAROM_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS CAROM_CHECKS)
  add_link_options(-fsanitize=address,undefined)
endif()

# Settings for Carom's own targets, which fetched libraries do not get.
function(carom_target target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
  if(EMSCRIPTEN)
    # For a small download. Each function keeps its own file's level of optimisation through the link.
    target_compile_options(${target} PRIVATE -flto -fno-rtti -fno-threadsafe-statics -fno-c++-static-destructors)
  endif()
endfunction()
