add_library(cuport-ir STATIC builder.cpp diagnostics.cpp dump.cpp ir.cpp type.cpp usage.cpp verify.cpp walk.cpp)
target_link_libraries(cuport-ir PUBLIC cuport-common)
