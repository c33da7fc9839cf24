cmake_minimum_required(VERSION 3.25)
project(user LANGUAGES CXX)
find_package(cuport 0.1 REQUIRED)

add_executable(app)
cuport_target_sources(app ${SAMPLE})
# Split at its comma, as nvcc splits lists, this would be no valid option.
target_compile_definitions(app PRIVATE LIST=1,2)
