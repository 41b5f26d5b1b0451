if(NOT EMSCRIPTEN)
  return()
endif()

# What web/engine/world.ts calls. An object library, because nothing in C++ refers to an export.
add_library(carom_bindings OBJECT geometry.cpp reply.cpp tokens.cpp world_edits.cpp world_reports.cpp)
add_library(carom::bindings ALIAS carom_bindings)
carom_target(carom_bindings)
target_compile_options(carom_bindings PRIVATE -Oz)
target_link_libraries(carom_bindings PUBLIC carom::scene)
target_link_options(carom_bindings INTERFACE
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=1GB # iOS refuses to reserve much more
  -sSTACK_SIZE=256KB -sMALLOC=emmalloc -sDYNAMIC_EXECUTION=0
  -sEXPORTED_FUNCTIONS=_malloc,_free -sEXPORTED_RUNTIME_METHODS=HEAPU8,HEAPU32,HEAPF64)

# What web/sandbox/index.ts calls, in a figure or in the playground.
add_library(carom_sandbox_bindings OBJECT sandbox.cpp)
carom_target(carom_sandbox_bindings)
target_compile_options(carom_sandbox_bindings PRIVATE -Oz)
target_link_libraries(carom_sandbox_bindings PUBLIC carom::bindings carom::sandbox)

# carom.wasm, for the engine and the figure. web/engine/ fetches it, so the glue needs no code for Node.
add_executable(carom_module sandbox_figure.cpp)
carom_target(carom_module)
set_target_properties(carom_module PROPERTIES
  OUTPUT_NAME carom SUFFIX .cjs RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/web)
target_compile_options(carom_module PRIVATE -Oz)
target_link_libraries(carom_module PRIVATE carom::bindings carom_sandbox_bindings carom::render)
target_link_options(carom_module PRIVATE --no-entry -sMODULARIZE -sENVIRONMENT=web -sFILESYSTEM=0
  -sINCOMING_MODULE_JS_API=instantiateWasm -sINITIAL_HEAP=2MB
  -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sGL_TRACK_ERRORS=0 -sGL_WORKAROUND_SAFARI_GETCONTEXT_BUG=0)
target_link_options(carom_module PRIVATE -O2)
# Large functions are kept apart, because browsers optimise a small one sooner.
set(passes --one-caller-inline-max-function-size=300 --traps-never-happen -O3)
list(JOIN passes , pass_list)
target_link_options(carom_module PRIVATE --profiling-funcs -sBINARYEN_EXTRA_PASSES=--gufa,${pass_list})
# A last round, once the link has dropped the unused exports. Functions of like name compress well side by side,
# so the names stay until then.
execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/em-config BINARYEN_ROOT
  OUTPUT_VARIABLE binaryen OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(features simd exception-handling bulk-memory sign-ext nontrapping-float-to-int multivalue reference-types)
list(TRANSFORM features PREPEND --enable-)
set(wasm ${PROJECT_BINARY_DIR}/web/carom.wasm)
add_custom_command(TARGET carom_module POST_BUILD
  COMMAND ${binaryen}/bin/wasm-opt ${features} ${passes} --reorder-functions-by-name --debuginfo ${wasm} -o ${wasm}
  COMMAND ${EMSCRIPTEN_ROOT_PATH}/emstrip ${wasm})
