cmake_minimum_required(VERSION 3.25)
project(cuport VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
add_compile_options(-Wall -Wextra -Werror)

find_package(Clang REQUIRED CONFIG HINTS /usr/lib/llvm-22)

add_library(cuport-llvm INTERFACE)
target_include_directories(cuport-llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_include_directories(cuport-llvm INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(cuport-llvm INTERFACE LLVM)

add_library(cuport-clang INTERFACE)
target_link_libraries(cuport-clang INTERFACE clang-cpp cuport-llvm)

add_subdirectory(runtime-shim)
add_subdirectory(rewriters)
add_subdirectory(tool)
