# A game that uses the Wile in the folder WILE.
cmake_minimum_required(VERSION 3.21)
project(tavern LANGUAGES C)
add_subdirectory("${WILE}" wile)

foreach(kind static shared)
    add_executable(tavern_${kind} ../../crates/wile-c/examples/tavern.c)
    target_link_libraries(tavern_${kind} PRIVATE wile::${kind})
endforeach()
if(WIN32)
    add_custom_command(TARGET tavern_shared POST_BUILD
        COMMAND "${CMAKE_COMMAND}" -E copy $<TARGET_RUNTIME_DLLS:tavern_shared> $<TARGET_FILE_DIR:tavern_shared>)
endif()
