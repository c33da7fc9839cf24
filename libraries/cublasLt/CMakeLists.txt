cuport_library(cublasLt SOURCES descriptors.cpp matmul.cpp epilogue.cu NEEDS cublas)
