# Gives the targets wile::static and wile::shared. Use it with add_subdirectory or FetchContent.
cmake_minimum_required(VERSION 3.21)
project(wile LANGUAGES C)

option(WILE_DEBUGGER "Build in the debugger's page and recordings" ON)
set(WILE_PROFILE release CACHE STRING "Cargo's profile: release or dev")
set(WILE_RUST_TARGET "" CACHE STRING "Rust's name for the platform, if it is not to follow from CMake's")
set(WILE_LIBRARY_DIR "" CACHE PATH "Where the libraries are, if they are built already")

set(folder "${WILE_LIBRARY_DIR}")
# A release has libraries in place of the source.
if(NOT folder AND NOT EXISTS "${PROJECT_SOURCE_DIR}/Cargo.toml")
    set(folder "${PROJECT_SOURCE_DIR}/lib")
endif()

if(NOT folder)
    set(is_built_here ON)
    set(target "${WILE_RUST_TARGET}")
    # On Windows and macOS, Rust's own platform may have another ABI or processor than this compiler's.
    if(NOT target AND (CMAKE_CROSSCOMPILING OR WIN32 OR APPLE))
        include(cmake/rust_target.cmake)
        wile_rust_target(target)
        if(NOT target)
            message(FATAL_ERROR "Wile builds for one platform and processor at a time, and knows no Rust target for "
                "${CMAKE_SYSTEM_NAME} on ${CMAKE_SYSTEM_PROCESSOR} ${CMAKE_OSX_ARCHITECTURES}. Set WILE_RUST_TARGET.")
        endif()
    endif()
    string(REGEX REPLACE "^dev$" debug profile_folder "${WILE_PROFILE}")
    cmake_path(APPEND PROJECT_BINARY_DIR cargo ${target} ${profile_folder} OUTPUT_VARIABLE folder)
endif()

# These are Cargo's names, which for MinGW are not CMake's.
if(MINGW)
    set(files libwile_c.a wile_c.dll libwile_c.dll.a)
elseif(WIN32)
    set(files wile_c.lib wile_c.dll wile_c.dll.lib)
elseif(APPLE)
    set(files libwile_c.a libwile_c.dylib)
else()
    set(files libwile_c.a libwile_c.so)
endif()
list(TRANSFORM files PREPEND "${folder}/")
list(GET files 0 static)
list(GET files 1 shared)

add_library(wile::static STATIC IMPORTED GLOBAL)
add_library(wile::shared SHARED IMPORTED GLOBAL)
set_target_properties(wile::static PROPERTIES IMPORTED_LOCATION "${static}")
set_target_properties(wile::shared PROPERTIES IMPORTED_LOCATION "${shared}")
target_include_directories(wile::static INTERFACE "${PROJECT_SOURCE_DIR}/include")
target_include_directories(wile::shared INTERFACE "${PROJECT_SOURCE_DIR}/include")

# The libraries are those that Rust's standard library needs.
if(WIN32)
    list(GET files 2 imports)
    set_target_properties(wile::shared PROPERTIES IMPORTED_IMPLIB "${imports}")
    target_link_libraries(wile::static INTERFACE ws2_32 userenv ntdll bcrypt advapi32 dbghelp)
elseif(APPLE)
    set_target_properties(wile::shared PROPERTIES IMPORTED_SONAME @rpath/libwile_c.dylib)
else()
    set_target_properties(wile::shared PROPERTIES IMPORTED_SONAME libwile_c.so)
    find_package(Threads REQUIRED)
    target_link_libraries(wile::static INTERFACE Threads::Threads ${CMAKE_DL_LIBS} m)
endif()

if(is_built_here)
    find_program(WILE_CARGO cargo REQUIRED HINTS "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH)
    set(flags "")
    set(link_flags "")
    if(NOT WILE_DEBUGGER)
        list(APPEND flags --no-default-features)
    endif()
    if(target)
        list(APPEND flags --target ${target})
    endif()
    if(CMAKE_CROSSCOMPILING AND NOT MSVC AND NOT APPLE)
        list(APPEND link_flags "-Clinker=${CMAKE_C_COMPILER}")
        if(CMAKE_C_COMPILER_TARGET AND CMAKE_C_COMPILER_ID MATCHES "Clang")
            list(APPEND link_flags "-Clink-arg=--target=${CMAKE_C_COMPILER_TARGET}")
        endif()
        if(CMAKE_SYSROOT)
            list(APPEND link_flags "-Clink-arg=--sysroot=${CMAKE_SYSROOT}")
        endif()
    endif()
    add_custom_target(wile_cargo
        COMMAND "${WILE_CARGO}" rustc --locked --package wile-c --lib --profile ${WILE_PROFILE} ${flags}
            --target-dir "${PROJECT_BINARY_DIR}/cargo" -- ${link_flags}
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
        BYPRODUCTS ${files}
        USES_TERMINAL VERBATIM)
    add_dependencies(wile::static wile_cargo)
    add_dependencies(wile::shared wile_cargo)
endif()

if(PROJECT_IS_TOP_LEVEL AND EXISTS "${PROJECT_SOURCE_DIR}/tests")
    enable_testing()
    add_subdirectory(tests)
endif()
