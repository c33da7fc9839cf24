#!/bin/bash
# run_port.sh FOLDER NAME LINK_OPTIONS...: builds and runs a port that has the full shim against the
# built one, which is quicker than compiling its own.
set -e
cd "$1"
cat > shim/CMakeLists.txt <<END
add_library(cuport-shim INTERFACE)
target_include_directories(cuport-shim SYSTEM INTERFACE include)
target_link_libraries(cuport-shim INTERFACE "${*:3}")
include(port/kernels.cmake)
END
cmake -B build -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS=-w >&2
cmake --build build >&2
"build/$2"
