cmake_minimum_required(VERSION 3.25)
project(user LANGUAGES CXX)
find_package(cuport 0.1 REQUIRED)

add_executable(app)
cuport_target_sources(app ${SAMPLE})
