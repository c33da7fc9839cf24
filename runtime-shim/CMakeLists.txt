# The shim, as an archive for programs and as the library that plug-ins share.
find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(cuport-shim STATIC ${sources})
set_target_properties(cuport-shim PROPERTIES CXX_STANDARD 17 POSITION_INDEPENDENT_CODE ON)
target_compile_options(cuport-shim PRIVATE -O2 -ffunction-sections)
target_include_directories(cuport-shim PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(cuport-shim PUBLIC OpenCL::OpenCL Threads::Threads)

# With no soname, whatever links it through the toolkit's scripts finds it again by its path.
add_library(cuport-runtime SHARED $<TARGET_OBJECTS:cuport-shim>)
set_target_properties(cuport-runtime PROPERTIES NO_SONAME ON LINKER_LANGUAGE CXX
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/cuport
  INSTALL_RPATH "$ORIGIN;$ORIGIN/.." BUILD_WITH_INSTALL_RPATH ON)
target_link_libraries(cuport-runtime PRIVATE OpenCL::OpenCL Threads::Threads)
target_link_options(cuport-runtime PRIVATE
  LINKER:-z,nodelete "LINKER:--dynamic-list=${CMAKE_CURRENT_SOURCE_DIR}/exports.list")

# cuport-nvcc puts all of it in each program. As one object, that takes a third less time.
add_custom_command(OUTPUT joined.o
  COMMAND ${CUPORT_GNU_LINKER} -r -X --force-group-allocation
    -T ${CMAKE_CURRENT_SOURCE_DIR}/joined.ld --whole-archive $<TARGET_FILE:cuport-shim> -o joined.o
  DEPENDS cuport-shim joined.ld VERBATIM)
add_library(cuport-joined STATIC ${CMAKE_CURRENT_BINARY_DIR}/joined.o)
set_target_properties(cuport-joined PROPERTIES LINKER_LANGUAGE CXX)
