# Joe and Kuo's direction numbers come from SciPy, which publishes them as two arrays.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_file(CUPORT_SOBOL_NUMBERS _sobol_direction_numbers.npz REQUIRED
  PATHS /usr/lib/python3/dist-packages ${Python3_SITEARCH} PATH_SUFFIXES scipy/stats
  DOC "The file of that name in SciPy")
add_custom_command(OUTPUT joe_kuo.inc
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/joe_kuo.py ${CUPORT_SOBOL_NUMBERS} joe_kuo.inc
  DEPENDS joe_kuo.py ${CUPORT_SOBOL_NUMBERS}
  VERBATIM)

cuport_library(curand SOURCES
  generator.cpp poisson_tables.cpp sobol_directions.cpp ${CMAKE_CURRENT_BINARY_DIR}/joe_kuo.inc
  integers.cu normal.cu normal_double.cu poisson.cu seeds.cu uniform.cu uniform_double.cu)
target_include_directories(curand PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
install(FILES NOTICE DESTINATION share/doc/cuport/licenses RENAME sobol)
