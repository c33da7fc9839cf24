# find_package(cuport) defines:
#   cuport::cuport, cuport::nvcc   the programs
#   cuport::shim                   the library and headers for host code that calls CUDA
#   cuport_target_sources()        compiles .cu files into a target
include(CMakeFindDependencyMacro)
find_dependency(Threads)
if(TARGET cuport::shim)
  return()
endif()

get_filename_component(cuport_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

add_executable(cuport::cuport IMPORTED)
set_target_properties(cuport::cuport PROPERTIES IMPORTED_LOCATION "${cuport_PREFIX}/bin/cuport")
add_executable(cuport::nvcc IMPORTED)
set_target_properties(cuport::nvcc PROPERTIES IMPORTED_LOCATION "${cuport_PREFIX}/bin/cuport-nvcc")

add_library(cuport::shim SHARED IMPORTED)
set_target_properties(cuport::shim PROPERTIES
  IMPORTED_LOCATION "${cuport_PREFIX}/lib/cuport/libcuport-runtime.so"
  IMPORTED_NO_SONAME ON)
target_include_directories(cuport::shim INTERFACE
  "${cuport_PREFIX}/share/cuport/runtime-shim/include"
  "${cuport_PREFIX}/share/cuport/cccl/upstream"
  "${cuport_PREFIX}/share/cuport/opencl/include")
target_link_libraries(cuport::shim INTERFACE
  "${cuport_PREFIX}/lib/cuport/libOpenCL.so" Threads::Threads ${CMAKE_DL_LIBS})

# cuport_target_sources(TARGET FILE... [OPTIONS NVCC_FLAG...])
# The files get the target's include folders and definitions.
function(cuport_target_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 cuda "" "" OPTIONS)
  set(includes "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
  set(definitions "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
  foreach(source IN LISTS cuda_UNPARSED_ARGUMENTS)
    get_filename_component(path "${source}" ABSOLUTE)
    string(MAKE_C_IDENTIFIER "${source}" name)
    set(object "${CMAKE_CURRENT_BINARY_DIR}/${target}.${name}.o")
    add_custom_command(OUTPUT "${object}"
      COMMAND cuport::nvcc -ccbin "${CMAKE_CXX_COMPILER}" -Xcompiler -fPIC ${cuda_OPTIONS}
        "$<$<BOOL:${includes}>:--literal=-I$<JOIN:${includes},;--literal=-I>>"
        "$<$<BOOL:${definitions}>:--literal=-D$<JOIN:${definitions},;--literal=-D>>"
        -MD -MF "${object}.d" -c "${path}" -o "${object}"
      DEPENDS "${path}"
      DEPFILE "${object}.d"
      COMMENT "Porting ${source} to OpenCL"
      COMMAND_EXPAND_LISTS VERBATIM)
    target_sources(${target} PRIVATE "${object}")
  endforeach()
  target_link_libraries(${target} PRIVATE cuport::shim)
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
endfunction()
