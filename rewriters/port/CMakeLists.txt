add_library(cuport-port STATIC
  checks.cpp
  host_names.cpp
  host_use.cpp
  includes.cpp
  kernel_files.cpp
  launchers.cpp
  macro_blocks.cpp
  portable.cpp
  shared_headers.cpp
  sharing.cpp
  text.cpp)
target_link_libraries(cuport-port PUBLIC cuport-host)
