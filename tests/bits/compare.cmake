# Runs the native and the wasm build of state_hash, and fails unless they print the same.
if(NOT EXISTS "${NATIVE}")
  message(FATAL_ERROR "${NATIVE} is missing: run scripts/build first")
endif()
execute_process(COMMAND "${NATIVE}" OUTPUT_VARIABLE native COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${NODE} "${WASM}" OUTPUT_VARIABLE wasm COMMAND_ERROR_IS_FATAL ANY)
if(native STREQUAL "" OR NOT native STREQUAL wasm)
  message(FATAL_ERROR "The builds differ.\nNative:\n${native}\nWasm:\n${wasm}")
endif()
