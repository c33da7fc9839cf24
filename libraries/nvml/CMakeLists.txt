cuport_library(nvidia-ml SOURCES nvml.cpp)
