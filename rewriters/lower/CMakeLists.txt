add_library(cuport-lower STATIC source.cpp)
target_link_libraries(cuport-lower PUBLIC cuport-ir cuport-clang)
