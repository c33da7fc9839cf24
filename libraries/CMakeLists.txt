# NVIDIA's libraries, a folder each. Their headers are in runtime-shim/include.

# cuport_library(NAME SOURCES FILE... [NEEDS LIBRARY...] [LINK OPTION...] [NVCC_FLAGS FLAG...])
# Makes the archive that -lNAME finds. cuport-nvcc compiles the .cu files. NEEDS names other
# libraries of ours, and LINK is added to the linker script as it is.
function(cuport_library name)
  cmake_parse_arguments(PARSE_ARGV 1 library "" "" "SOURCES;NEEDS;LINK;NVCC_FLAGS")
  set(sources)
  foreach(source IN LISTS library_SOURCES)
    if(source MATCHES "\\.cu$")
      cmake_path(ABSOLUTE_PATH source OUTPUT_VARIABLE path)
      string(MAKE_C_IDENTIFIER ${name}_${source} object)
      set(source ${CMAKE_CURRENT_BINARY_DIR}/${object}.o)
      add_custom_command(OUTPUT ${source}
        COMMAND ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/cuport-nvcc -ccbin ${CMAKE_CXX_COMPILER} -std=c++17
          -O1 -Xcompiler -fPIC --literal=-I${PROJECT_SOURCE_DIR} ${library_NVCC_FLAGS}
          -MD -MF ${source}.d -c ${path} -o ${source}
        DEPENDS ${path} cuport ${cuport_device_helpers}
        DEPFILE ${source}.d
        COMMENT "Porting ${path}"
        VERBATIM)
    endif()
    list(APPEND sources ${source})
  endforeach()

  add_library(${name} STATIC ${sources})
  set_target_properties(${name} PROPERTIES CXX_STANDARD 17 POSITION_INDEPENDENT_CODE ON
    LINKER_LANGUAGE CXX OUTPUT_NAME cuport-${name})
  target_compile_options(${name} PRIVATE -O2 -ffunction-sections)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/runtime-shim/include)
  target_precompile_headers(${name} REUSE_FROM cuport-shim)
  install(TARGETS ${name} DESTINATION lib)

  list(TRANSFORM library_NEEDS REPLACE "(.+)" "lib\\1.so")
  cuport_toolkit_library(${name} ../../../libcuport-${name}.a ${library_NEEDS} ${library_LINK})
endfunction()

file(GLOB cuport_device_helpers ${PROJECT_SOURCE_DIR}/runtime-shim/opencl/*.cl)
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
