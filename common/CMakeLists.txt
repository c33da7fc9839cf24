add_library(cuport-common STATIC containment.cpp interruption.cpp lexer.cpp)
target_link_libraries(cuport-common PUBLIC cuport-llvm)
set_source_files_properties(containment.cpp interruption.cpp PROPERTIES COMPILE_OPTIONS -fPIC)
