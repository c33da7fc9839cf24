add_library(cuport-opencl STATIC
  declarators.cpp
  expressions.cpp
  functions.cpp
  helpers.cpp
  literals.cpp
  nesting.cpp
  outline.cpp
  print.cpp
  reserved_names.cpp
  resumable.cpp
  sections.cpp
  writer.cpp)
target_link_libraries(cuport-opencl PUBLIC cuport-ir)
