add_library(cuport-host STATIC
  assertions.cpp
  calls.cpp
  captures.cpp
  definitions.cpp
  device_functions.cpp
  directives.cpp
  editor.cpp
  file.cpp
  includes.cpp
  kernel_uses.cpp
  kernels.cpp
  lambdas.cpp
  launch_order.cpp
  launches.cpp
  macros.cpp
  managed.cpp
  missing_libraries.cpp
  reach.cpp
  rewrite.cpp
  spelling.cpp
  survey.cpp
  table.cpp
  tokens.cpp
  translation.cpp)
target_link_libraries(cuport-host PUBLIC cuport-device cuport-frontend)
