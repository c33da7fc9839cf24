add_library(cuport-support STATIC
  support/arguments.cpp
  support/build.cpp
  support/compile.cpp
  support/compile_commands.cpp
  support/device_link.cpp
  support/flags.cpp
  support/header_search.cpp
  support/inspect.cpp
  support/object_record.cpp
  support/parse_flags.cpp
  support/port.cpp
  support/port_build.cpp
  support/port_cccl.cpp
  support/port_files.cpp
  support/port_folder.cpp
  support/port_layout.cpp
  support/port_shim.cpp
  support/recorded_build.cpp
  support/sanitize.cpp
  support/source.cpp
  support/system.cpp
  support/toolchain.cpp)
set_source_files_properties(support/system.cpp PROPERTIES
  COMPILE_OPTIONS -fPIC SKIP_PRECOMPILE_HEADERS ON)
target_link_libraries(cuport-support PUBLIC cuport-port cuport-verify)

add_executable(cuport
  check.cpp
  devices.cpp
  explain.cpp
  main.cpp
  nvcc.cpp
  run.cpp
  selftest.cpp
  support/abilities.cpp
  terms.cpp
  translate.cpp
  verify.cpp)
cuport_provide(${PROJECT_SOURCE_DIR}/test/cases share/cuport/cases)
target_compile_definitions(cuport PRIVATE CUPORT_VERSION="${PROJECT_VERSION}")
target_link_libraries(cuport PRIVATE cuport-explain cuport-support cuport-shim)
add_dependencies(cuport cuport-joined cuport-runtime)
set_target_properties(cuport PROPERTIES INSTALL_RPATH $ORIGIN/../lib/cuport)
file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
file(CREATE_LINK cuport ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/cuport-nvcc SYMBOLIC)
include(toolkit.cmake)
