file(GLOB_RECURSE shim_headers ${PROJECT_SOURCE_DIR}/runtime-shim/include/*)
add_custom_command(OUTPUT declared.inc
  COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER}
    -DINCLUDE=${PROJECT_SOURCE_DIR}/runtime-shim/include -P ${CMAKE_CURRENT_SOURCE_DIR}/declared.cmake
  DEPENDS declared.cmake ${shim_headers})

add_library(cuport-terms STATIC glossary.cpp library.cpp search.cpp table.cpp declared.inc)
target_include_directories(cuport-terms PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(cuport-terms SYSTEM PRIVATE ${PROJECT_SOURCE_DIR}/runtime-shim/include)
target_link_libraries(cuport-terms PUBLIC cuport-ir)
cuport_provide(${CMAKE_CURRENT_SOURCE_DIR}/glossary share/cuport/glossary)
