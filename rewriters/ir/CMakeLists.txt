add_library(cuport-ir STATIC diagnostics.cpp)
target_link_libraries(cuport-ir PUBLIC cuport-llvm)
