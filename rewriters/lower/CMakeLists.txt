add_library(cuport-lower STATIC
  bit_fields.cpp
  body.cpp
  calls.cpp
  casts.cpp
  comments.cpp
  constants.cpp
  declarations.cpp
  dispatch.cpp
  expressions.cpp
  functions.cpp
  heap.cpp
  initializers.cpp
  inline_ptx.cpp
  library_calls.cpp
  lifetimes.cpp
  loops.cpp
  lower.cpp
  macros.cpp
  names.cpp
  operators.cpp
  records.cpp
  source.cpp
  statements.cpp
  types.cpp
  variables.cpp)
target_link_libraries(cuport-lower PUBLIC cuport-ir cuport-ptx cuport-clang)
