add_library(cuport-ptx STATIC helper.cpp matrix.cpp memory.cpp parse.cpp portable.cpp role.cpp)
target_link_libraries(cuport-ptx PUBLIC cuport-ir)
