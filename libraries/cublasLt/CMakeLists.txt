cuport_library(cublasLt SOURCES descriptors.cpp matmul.cpp epilogue.cu float8.cu NEEDS cublas)
