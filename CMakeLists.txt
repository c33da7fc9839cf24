cmake_minimum_required(VERSION 3.25)
project(cuport VERSION 0.1.0 DESCRIPTION "Turns CUDA into readable OpenCL" LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
# Only the compiler that CI uses may fail a build with a warning.
add_compile_options(-Wall -Wextra $<$<CXX_COMPILER_ID:Clang>:-Werror>)

# The translator is part of NVRTC's shared library too. Clang's code for executables will do there,
# as none of it is exported, except in the files that have thread-local variables.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()

include(cmake/clang.cmake)
include(cmake/layout.cmake)
find_program(CUPORT_GNU_LINKER NAMES ld.bfd ld REQUIRED)

add_subdirectory(runtime-shim)
add_subdirectory(common)
add_subdirectory(rewriters)
add_subdirectory(explain)
add_subdirectory(verify)
add_subdirectory(tool)
add_subdirectory(libraries)
include(cmake/precompiled.cmake)

enable_testing()
add_subdirectory(test)
include(cmake/package.cmake)
