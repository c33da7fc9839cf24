# The targets cuport-llvm and cuport-clang. Both link statically, so that an installed cuport needs
# no LLVM and starts quickly.
# LLVM looks for these, and cuport uses neither.
set(CMAKE_DISABLE_FIND_PACKAGE_CURL ON)
set(CMAKE_DISABLE_FIND_PACKAGE_LibEdit ON)
find_package(Clang REQUIRED CONFIG HINTS /usr/lib/llvm-22)
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR "cuport needs Clang 22, not ${LLVM_VERSION}. Set Clang_DIR to its CMake folder.")
endif()
find_library(CUPORT_ZLIB NAMES libz.a z REQUIRED)
find_library(CUPORT_ZSTD NAMES libzstd.a libzstd.so.1 REQUIRED)

# The exported targets of Debian's archives depend on the shared libLLVM, so name the files.
file(GLOB clang_archives ${LLVM_LIBRARY_DIR}/libclang[A-Z]*.a)
file(GLOB llvm_archives ${LLVM_LIBRARY_DIR}/libLLVM[A-Z]*.a)
if(NOT clang_archives OR NOT llvm_archives)
  message(FATAL_ERROR "Clang's static libraries are missing from ${LLVM_LIBRARY_DIR}.")
endif()

add_library(cuport-llvm INTERFACE)
target_include_directories(cuport-llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_include_directories(cuport-llvm INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(cuport-llvm INTERFACE
  "$<LINK_GROUP:RESCAN,${clang_archives},${llvm_archives}>" ${CUPORT_ZLIB} ${CUPORT_ZSTD})
target_link_options(cuport-llvm INTERFACE LINKER:--gc-sections)

add_library(cuport-clang INTERFACE)
target_link_libraries(cuport-clang INTERFACE cuport-llvm)
