# Debian keeps the reference LAPACK and BLAS in folders of their own, whichever is the default.
find_library(CUPORT_LAPACK liblapack.a HINTS /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/lapack REQUIRED)
find_library(CUPORT_BLAS libblas.a HINTS /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/blas REQUIRED)

set(lapack ${PROJECT_BINARY_DIR}/lib/libcuport-lapack.a)
add_custom_command(OUTPUT ${lapack}
  COMMAND ${CMAKE_COMMAND} -DLAPACK=${CUPORT_LAPACK} -DBLAS=${CUPORT_BLAS} -DARCHIVE=${lapack}
    -DLINKER=${CUPORT_GNU_LINKER} -DAR=${CMAKE_AR} -DNM=${CMAKE_NM} -DOBJCOPY=${CMAKE_OBJCOPY}
    -DWORK=${CMAKE_CURRENT_BINARY_DIR}/lapack -P ${CMAKE_CURRENT_SOURCE_DIR}/private_lapack.cmake
  DEPENDS private_lapack.cmake lapack.h ${CUPORT_LAPACK} ${CUPORT_BLAS}
  COMMENT "Renaming LAPACK's routines"
  VERBATIM)
add_custom_target(private-lapack DEPENDS ${lapack})
install(FILES ${lapack} DESTINATION lib)
foreach(package liblapack-dev libblas-dev)
  install(FILES /usr/share/doc/${package}/copyright
    DESTINATION share/doc/cuport/licenses RENAME ${package} OPTIONAL)
endforeach()

cuport_library(cusolver
  SOURCES batches.cpp eigen.cpp factors.cpp gemm.cpp handle.cpp host_call.cpp lapack.cpp qr.cpp
    svd.cpp pack.cu
    sparse/factors.cpp sparse/matrix.cpp sparse/orderings.cpp sparse/refactor.cpp sparse/solvers.cpp
  NEEDS cusparse
  LINK ../../../libcuport-lapack.a)
add_dependencies(cusolver private-lapack)
