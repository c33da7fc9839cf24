# The shim: one library of all the parts, from which a linker takes only the files that are used.
find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/*/*.cpp)
add_library(cuport-shim STATIC ${sources})
set_target_properties(cuport-shim PROPERTIES CXX_STANDARD 17 POSITION_INDEPENDENT_CODE ON)
target_compile_options(cuport-shim PRIVATE -O2 -ffunction-sections)
target_include_directories(cuport-shim PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(cuport-shim PUBLIC OpenCL::OpenCL Threads::Threads)
