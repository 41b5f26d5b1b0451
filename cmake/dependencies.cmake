# An installed copy of each library is used if there is one. Otherwise it is fetched, but only when a target
# asks for it with FetchContent_MakeAvailable.
include(FetchContent)

# conda-forge's copies serve even where GitHub is out of reach.
if(PROJECT_IS_TOP_LEVEL AND CMAKE_HOST_UNIX)
  execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/fetch-libraries
    OUTPUT_VARIABLE libraries OUTPUT_STRIP_TRAILING_WHITESPACE)
  foreach(library xsimd nlohmann_json CLI11)
    if(libraries AND NOT EXISTS "${${library}_DIR}")
      set(${library}_DIR ${libraries}/share/cmake/${library} CACHE PATH "Where ${library} is installed" FORCE)
    endif()
  endforeach()
endif()

FetchContent_Declare(xsimd SYSTEM
  GIT_REPOSITORY https://github.com/xtensor-stack/xsimd.git GIT_TAG 14.2.0 GIT_SHALLOW ON
  FIND_PACKAGE_ARGS 14 CONFIG)
FetchContent_Declare(nlohmann_json SYSTEM
  GIT_REPOSITORY https://github.com/nlohmann/json.git GIT_TAG v3.12.0 GIT_SHALLOW ON
  FIND_PACKAGE_ARGS 3.11 CONFIG)
FetchContent_Declare(CLI11 SYSTEM
  GIT_REPOSITORY https://github.com/CLIUtils/CLI11.git GIT_TAG v2.6.2 GIT_SHALLOW ON
  FIND_PACKAGE_ARGS 2.1 CONFIG)
FetchContent_Declare(googletest SYSTEM
  GIT_REPOSITORY https://github.com/google/googletest.git GIT_TAG v1.17.0 GIT_SHALLOW ON
  FIND_PACKAGE_ARGS NAMES GTest)
FetchContent_Declare(imgui SYSTEM
  GIT_REPOSITORY https://github.com/ocornut/imgui.git GIT_TAG v1.90.1 GIT_SHALLOW ON)
