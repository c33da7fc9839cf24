add_library(cuport-passes STATIC
  address_spaces.cpp
  aliasing.cpp
  convergence.cpp
  effects.cpp
  failures.cpp
  flatten.cpp
  inline_wrappers.cpp
  kernel_parameters.cpp
  lockstep.cpp
  module_variables.cpp
  names.cpp
  recursion.cpp
  stored_pointers.cpp
  tagged_pointers.cpp
  uniformity.cpp)
target_link_libraries(cuport-passes PUBLIC cuport-ir cuport-opencl)
