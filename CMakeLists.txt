cmake_minimum_required(VERSION 3.22)
project(winnow VERSION 0.2.0 LANGUAGES C)

option(WINNOW_WERROR "Treat compiler warnings as errors" OFF)
option(WINNOW_TESTS "Build the unit tests, which need cmocka" OFF)
option(WINNOW_FUZZ "Build for libFuzzer, which needs Clang" OFF)
option(WINNOW_RECORDER "Build the recorder, which needs Maven and a JDK" ON)
set(WINNOW_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(GNUInstallDirs)
include(deploy/npm-fetch.cmake)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

add_compile_definitions(_GNU_SOURCE WINNOW_VERSION="${PROJECT_VERSION}")
add_link_options(LINKER:-z,relro,-z,now)
if(WINNOW_SANITIZE)
  add_compile_options(-fsanitize=${WINNOW_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${WINNOW_SANITIZE})
endif()
if(WINNOW_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# Linked by all code of ours, and by no generated or third-party code.
add_library(winnow_warnings INTERFACE)
target_compile_options(winnow_warnings INTERFACE
  -Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes -Wvla
  $<$<BOOL:${WINNOW_WERROR}>:-Werror>)

add_subdirectory(proto)
add_subdirectory(daemon)
add_subdirectory(client)
add_subdirectory(deploy)
if(WINNOW_TESTS)
  enable_testing()
  add_subdirectory(tests/unit)
  add_subdirectory(tests/bench)
endif()
if(WINNOW_TESTS OR WINNOW_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
