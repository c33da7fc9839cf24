# A shared library, so that only its users carry Clang. Its own name is not NVIDIA's, so a program
# that links it never gets theirs in its place.
add_library(nvrtc SHARED cache.cpp compile.cpp names.cpp nvrtc.cpp options.cpp)
set(folder ${PROJECT_BINARY_DIR}/lib/cuport/toolkit/lib64)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.txt)
set_target_properties(nvrtc PROPERTIES OUTPUT_NAME cuport-nvrtc LIBRARY_OUTPUT_DIRECTORY ${folder}
  LINK_DEPENDS ${exports})
target_include_directories(nvrtc PRIVATE ${PROJECT_SOURCE_DIR}/runtime-shim/include)
target_link_libraries(nvrtc PRIVATE cuport-support)
# An OpenCL driver in the same process may have an LLVM of its own.
target_link_options(nvrtc PRIVATE LINKER:--version-script=${exports} LINKER:-z,defs)
foreach(name libnvrtc.so libnvrtc.so.12)
  file(CREATE_LINK libcuport-nvrtc.so ${folder}/${name} SYMBOLIC)
endforeach()
# The toolkit's folder is installed whole, but only this rule can strip the library.
install(TARGETS nvrtc DESTINATION lib/cuport/toolkit/lib64)
