add_library(cuport-frontend STATIC
  cccl.cpp host_macros.cpp leniency.cpp libraries.cpp messages.cpp repairs.cpp sides.cpp
  source_file.cpp templates.cpp unit.cpp)
target_link_libraries(cuport-frontend PUBLIC cuport-lower)
set_source_files_properties(cccl.cpp leniency.cpp PROPERTIES
  COMPILE_OPTIONS -fPIC SKIP_PRECOMPILE_HEADERS ON)
