cuport_library(cublas SOURCES
  call.cpp gemm.cpp handle.cpp level1.cpp level2.cpp level3.cpp old_api.cpp product.cpp sums.cpp
  transfers.cpp xt.cpp blocks.cu chain.cu factors.cu matrix.cu panels.cu reductions.cu rotations.cu
  storage.cu substitution.cu tensor.cu thin.cu tiles.cu
  transposes.cu vectors.cu warpgroups.cu)
find_package(OpenCL REQUIRED)
target_link_libraries(cublas PRIVATE OpenCL::OpenCL)
