# Fails unless COMMAND succeeds, and prints what the file EXPECTED holds.
execute_process(COMMAND ${COMMAND} OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
file(READ "${EXPECTED}" expected)
if(NOT printed STREQUAL expected)
    message(FATAL_ERROR "It should print ${EXPECTED}, and printed:\n${printed}")
endif()
