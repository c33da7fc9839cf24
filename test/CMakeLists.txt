# `lit build/test` runs the suite in this build; ctest does the same.
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

find_program(CUPORT_LIT NAMES lit lit-22 llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR})
add_test(NAME lit COMMAND ${CUPORT_LIT} --verbose ${CMAKE_CURRENT_BINARY_DIR})
set_tests_properties(lit PROPERTIES TIMEOUT 3600)

add_executable(translator-client rewriters/Inputs/translator_client.cpp)
target_link_libraries(translator-client PRIVATE cuport-support)

# It holds a copy of the shim's PoCL driver, which no program may take for its own.
add_library(stand-in MODULE drivers/Inputs/stand_in.cpp)
target_include_directories(stand-in PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(stand-in PRIVATE cuport-shim)
target_link_options(stand-in PRIVATE LINKER:--exclude-libs,ALL)

# These run what AMD's compiler makes of a kernel.
find_package(OpenCL REQUIRED)
add_executable(amd-retarget drivers/Inputs/amd/retarget.cpp)
set_target_properties(amd-retarget PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(amd-retarget PRIVATE cuport-llvm)
add_library(amd-on-host MODULE
  drivers/Inputs/amd/intrinsics.cpp drivers/Inputs/amd/layer.cpp drivers/Inputs/amd/waves.cpp)
target_include_directories(amd-on-host PRIVATE ${PROJECT_SOURCE_DIR} ../runtime-shim/include)
target_compile_options(amd-on-host PRIVATE -O2)
target_link_libraries(amd-on-host PRIVATE OpenCL::OpenCL)
