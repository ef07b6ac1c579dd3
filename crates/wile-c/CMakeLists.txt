# Gives the targets wile::static and wile::shared. Use it with add_subdirectory or FetchContent.
cmake_minimum_required(VERSION 3.21)
project(wile LANGUAGES C)

option(WILE_DEBUGGER "Build in the debugger's page and recordings" ON)
set(WILE_PROFILE release CACHE STRING "Cargo's profile: release or dev")
set(WILE_LIBRARY_DIR "" CACHE PATH "Where the libraries are, if they are built already")

if(WILE_LIBRARY_DIR)
    set(folder "${WILE_LIBRARY_DIR}")
elseif(WILE_PROFILE STREQUAL "dev")
    set(folder "${PROJECT_BINARY_DIR}/cargo/debug")
else()
    set(folder "${PROJECT_BINARY_DIR}/cargo/${WILE_PROFILE}")
endif()
set(static "${folder}/${CMAKE_STATIC_LIBRARY_PREFIX}wile_c${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(shared "${folder}/${CMAKE_SHARED_LIBRARY_PREFIX}wile_c${CMAKE_SHARED_LIBRARY_SUFFIX}")

add_library(wile::static STATIC IMPORTED GLOBAL)
add_library(wile::shared SHARED IMPORTED GLOBAL)
set_target_properties(wile::static PROPERTIES IMPORTED_LOCATION "${static}")
set_target_properties(wile::shared PROPERTIES IMPORTED_LOCATION "${shared}" IMPORTED_NO_SONAME ON)
target_include_directories(wile::static INTERFACE "${PROJECT_SOURCE_DIR}/include")
target_include_directories(wile::shared INTERFACE "${PROJECT_SOURCE_DIR}/include")

# What Rust's standard library and the debugger's file watcher need.
if(WIN32)
    set_target_properties(wile::shared PROPERTIES IMPORTED_IMPLIB "${shared}.lib")
    target_link_libraries(wile::static INTERFACE ws2_32 userenv ntdll bcrypt advapi32 dbghelp)
elseif(APPLE)
    target_link_libraries(wile::static INTERFACE "-framework CoreFoundation" "-framework CoreServices")
else()
    find_package(Threads REQUIRED)
    target_link_libraries(wile::static INTERFACE Threads::Threads ${CMAKE_DL_LIBS} m)
endif()

if(NOT WILE_LIBRARY_DIR)
    find_program(WILE_CARGO cargo REQUIRED HINTS "$ENV{HOME}/.cargo/bin")
    if(NOT WILE_DEBUGGER)
        set(features --no-default-features)
    endif()
    add_custom_target(wile_cargo
        COMMAND "${WILE_CARGO}" build --locked --package wile-c --profile ${WILE_PROFILE} ${features}
            --target-dir "${PROJECT_BINARY_DIR}/cargo"
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
        BYPRODUCTS "${static}" "${shared}"
        USES_TERMINAL VERBATIM)
    add_dependencies(wile::static wile_cargo)
    add_dependencies(wile::shared wile_cargo)
endif()

if(PROJECT_IS_TOP_LEVEL)
    enable_testing()
    add_subdirectory(tests)
endif()
