add_library(cuport-verify STATIC
  compare_launches.cpp
  compare_memory.cpp
  compare_output.cpp
  fingerprint.cpp
  kernels.cpp
  reach.cpp
  record.cpp
  report.cpp
  routines.cpp
  session.cpp
  trace.cpp
  values.cpp
  verification.cpp
  ${PROJECT_SOURCE_DIR}/rewriters/lower/parameter_layout.cpp)
target_link_libraries(cuport-verify PUBLIC cuport-lower)

# The recorder is compiled for each program, against the runtime that the program uses.
cuport_provide(${CMAKE_CURRENT_SOURCE_DIR}/recorder share/cuport/recorder)
cuport_provide(${CMAKE_CURRENT_SOURCE_DIR}/lit share/cuport/lit)
