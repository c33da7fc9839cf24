# Builds the shim inside a port, where this file is shim/CMakeLists.txt.
find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} src/*.cpp)
add_library(cuport-shim STATIC ${sources})
set_target_properties(cuport-shim PROPERTIES CXX_STANDARD 17 POSITION_INDEPENDENT_CODE ON)
# As one file it compiles several times faster.
set_target_properties(cuport-shim PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(cuport-shim SYSTEM PUBLIC include)
target_link_libraries(cuport-shim PUBLIC OpenCL::OpenCL Threads::Threads ${CMAKE_DL_LIBS})

# Gives `target` the text of `file` as `const char symbol[]`. Editing the file rebuilds it.
function(cuport_embed target symbol file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  file(READ "${file}" bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${symbol}.cpp")
  file(CONFIGURE OUTPUT "${output}" CONTENT "extern const char @symbol@[] = \"@bytes@\";\n" @ONLY)
  target_sources(${target} PRIVATE "${output}")
endfunction()

# Adds folders of the port to those that one source file includes from.
function(cuport_include source)
  list(TRANSFORM ARGN PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
  set_property(SOURCE "${source}" APPEND PROPERTY INCLUDE_DIRECTORIES ${ARGN})
endfunction()
