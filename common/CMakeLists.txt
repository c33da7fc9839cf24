add_library(cuport-common STATIC containment.cpp interruption.cpp lexer.cpp)
target_link_libraries(cuport-common PUBLIC cuport-llvm)
