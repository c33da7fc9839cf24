add_library(cuport-passes STATIC
  address_spaces.cpp
  aliasing.cpp
  convergence.cpp
  counters.cpp
  effects.cpp
  exchanges.cpp
  failures.cpp
  fast_division.cpp
  flatten.cpp
  flush.cpp
  gotos.cpp
  inline_wrappers.cpp
  kernel_parameters.cpp
  lockstep.cpp
  module_variables.cpp
  names.cpp
  recursion.cpp
  restrict.cpp
  stored_pointers.cpp
  tagged_pointers.cpp
  trial.cpp
  uniformity.cpp
  vector_stores.cpp)
target_link_libraries(cuport-passes PUBLIC cuport-ir cuport-opencl)
