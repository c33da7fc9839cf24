# Gives the build folder the shape of an installed tree, since cuport finds its files relative to
# its own executable.
find_package(OpenCL REQUIRED)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# Makes `source` appear at `path`: as a link in the build folder, as a copy once installed.
function(cuport_provide source path)
  file(REAL_PATH ${source} source)
  cmake_path(GET path PARENT_PATH folder)
  cmake_path(GET path FILENAME name)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
  file(CREATE_LINK ${source} ${PROJECT_BINARY_DIR}/${path} SYMBOLIC)
  if(IS_DIRECTORY ${source})
    install(DIRECTORY ${source}/ DESTINATION ${path} PATTERN __pycache__ EXCLUDE)
  else()
    install(FILES ${source} DESTINATION ${folder} RENAME ${name})
  endif()
endfunction()

cuport_provide(${PROJECT_SOURCE_DIR}/runtime-shim share/cuport/runtime-shim)
cuport_provide(${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include share/cuport/clang/include)
cuport_provide(${OpenCL_INCLUDE_DIR}/CL share/cuport/opencl/include/CL)
cuport_provide(${OpenCL_LIBRARY} lib/cuport/libOpenCL.so.1)
cuport_provide(${OpenCL_LIBRARY} lib/cuport/libOpenCL.so)
