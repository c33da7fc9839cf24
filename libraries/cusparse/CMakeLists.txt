cuport_library(cusparse SOURCES
  convert.cpp descriptors.cpp handle.cpp incomplete.cpp levels.cpp multiply.cpp solve.cpp spgemm.cpp
  vectors.cpp
  entrywise.cu move.cu sort.cu sparse_results.cu spmm.cu spmv.cu spmv_atomic.cu triangular.cu)
