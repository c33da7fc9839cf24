add_library(cuport-host STATIC
  calls.cpp
  captures.cpp
  device_functions.cpp
  editor.cpp
  file.cpp
  includes.cpp
  kernels.cpp
  lambdas.cpp
  launches.cpp
  macros.cpp
  managed.cpp
  rewrite.cpp
  spelling.cpp
  survey.cpp
  table.cpp
  tokens.cpp
  translation.cpp)
target_link_libraries(cuport-host PUBLIC cuport-device cuport-frontend)
