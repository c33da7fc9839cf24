add_library(cuport-image STATIC loop_entries.cpp records.cpp split.cpp traits.cpp)
target_link_libraries(cuport-image PUBLIC cuport-ir)
