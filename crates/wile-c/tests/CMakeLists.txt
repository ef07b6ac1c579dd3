enable_language(CXX)
set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
if(NOT MSVC)
    add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror)
endif()

set(root "${PROJECT_SOURCE_DIR}/../..")
find_program(VALGRIND valgrind)
if(VALGRIND)
    set(checked "${VALGRIND}" --quiet --error-exitcode=99 --leak-check=full --errors-for-leak-kinds=definite,indirect
        --show-leak-kinds=definite,indirect)
endif()

function(program name source library)
    add_executable(${name} "${source}")
    target_link_libraries(${name} PRIVATE ${library})
endfunction()

program(tavern_c ../examples/tavern.c wile::static)
program(tavern_cpp ../examples/tavern.cpp wile::shared)
foreach(name tavern_c tavern_cpp)
    add_test(NAME ${name} COMMAND "${CMAKE_COMMAND}"
        "-DCOMMAND=${checked};$<TARGET_FILE:${name}>;${root}/examples/tavern/domain.toml"
        "-DEXPECTED=${root}/bindings/tavern.log" -P "${CMAKE_CURRENT_SOURCE_DIR}/prints.cmake")
endforeach()

program(village "${root}/benches/bindings/village.c" "wile::shared;m")
target_compile_definitions(village PRIVATE _POSIX_C_SOURCE=200809L)
program(misuse misuse.c wile::shared)
program(features features.cpp wile::shared)
target_compile_definitions(features PRIVATE CAMP_FILE="${root}/bindings/camp.toml")
target_link_libraries(features PRIVATE $<TARGET_NAME_IF_EXISTS:Threads::Threads>)

# The guide's programs are compiled and run as they stand.
set(guide "${root}/docs/c.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${guide}")
file(READ "${guide}" text)
foreach(language c cpp)
    string(REGEX MATCH "```${language}\n([^`]+)```" block "${text}")
    file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/guide.${language}" "${CMAKE_MATCH_1}")
    program(guide_${language} "${CMAKE_CURRENT_BINARY_DIR}/guide.${language}" wile::shared)
endforeach()

foreach(name misuse features guide_c guide_cpp)
    add_test(NAME ${name} COMMAND ${checked} $<TARGET_FILE:${name}>)
endforeach()

add_library(without_exceptions OBJECT "${CMAKE_CURRENT_BINARY_DIR}/guide.cpp")
target_link_libraries(without_exceptions PRIVATE wile::shared)
target_compile_options(without_exceptions PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-fno-exceptions>)
