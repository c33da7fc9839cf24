add_library(cuport-support STATIC
  support/arguments.cpp
  support/flags.cpp
  support/parse_flags.cpp
  support/system.cpp
  support/toolchain.cpp)
target_link_libraries(cuport-support PUBLIC cuport-frontend)

add_executable(cuport
  main.cpp
  translate.cpp)
target_compile_definitions(cuport PRIVATE CUPORT_VERSION="${PROJECT_VERSION}")
target_link_libraries(cuport PRIVATE cuport-support)
if(TARGET cuport-device)
  target_link_libraries(cuport-support PUBLIC cuport-device)
else()
  target_link_options(cuport PRIVATE LINKER:--unresolved-symbols=ignore-all)
endif()
file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
file(CREATE_LINK cuport ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/cuport-nvcc SYMBOLIC)
