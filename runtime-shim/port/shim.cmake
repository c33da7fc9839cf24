# Builds the shim inside a port, where this file is shim/CMakeLists.txt.
find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} src/*.cpp port/*.cpp)
list(REMOVE_ITEM sources port/check.cpp)
add_library(cuport-shim STATIC ${sources})
add_executable(cuport-check EXCLUDE_FROM_ALL port/check.cpp)
set_target_properties(cuport-shim cuport-check PROPERTIES CXX_STANDARD 17 POSITION_INDEPENDENT_CODE ON)
# As one file it compiles several times faster.
set_target_properties(cuport-shim PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
list(FILTER sources INCLUDE REGEX /port/)
set_property(SOURCE ${sources} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(cuport-shim SYSTEM PUBLIC include)
target_compile_definitions(cuport-shim PUBLIC "$<$<BOOL:${WIN32}>:NOMINMAX;_USE_MATH_DEFINES>")
# nvcc lets host code do these.
target_compile_options(cuport-shim INTERFACE "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang>:-Wno-narrowing;-Wno-register>")
target_link_libraries(cuport-shim PUBLIC OpenCL::OpenCL Threads::Threads ${CMAKE_DL_LIBS})
target_link_libraries(cuport-check PRIVATE cuport-shim)
include(port/kernels.cmake)

# Adds folders of the port to those that one source file includes from.
function(cuport_include source)
  list(TRANSFORM ARGN PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
  set_property(SOURCE "${source}" APPEND PROPERTY INCLUDE_DIRECTORIES ${ARGN})
endfunction()
