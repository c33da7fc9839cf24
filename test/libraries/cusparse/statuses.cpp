// Bad arguments get the statuses that NVIDIA's library gave, and nothing is written.
// RUN: %cuport-nvcc %s -lcusparse -o %t && %t | diff %S/Inputs/statuses.expected -
#include "Inputs/sparse.h"

#define SHOW(call) std::printf("%s: %s\n", #call, cusparseGetErrorName(call))

int main() {
  setvbuf(stdout, nullptr, _IOLBF, 0);
  startSparse();
  for (int status = 0; status < 13; status++)
    std::printf("%s\n", cusparseGetErrorString(cusparseStatus_t(status)));

  const cudaDataType f32 = CUDA_R_32F, f64 = CUDA_R_64F;
  const auto i32 = CUSPARSE_INDEX_32I;
  const auto zero = CUSPARSE_INDEX_BASE_ZERO;
  const auto transposed = CUSPARSE_OPERATION_TRANSPOSE, bad = cusparseOperation_t(3);
  const Matrix full = anyMatrix(4, 4, f32), column = anyMatrix(4, 1, f32);
  SparseMatrix a(full, f32, csr, false, 0), byColumns(full, f32, csc, false, 0),
      listed(full, f32, coo, false, 0), wide(anyMatrix(4, 5, f32), f32, csr, false, 0);
  DenseVector x(column, f32), y(column, f32), longer(anyMatrix(5, 1, f32), f32),
      doubles(column, f64);
  DenseMatrix b(full, f32, false), c(full, f32, false), narrow(anyMatrix(4, 3, f32), f32, false),
      precise(full, f64, false);
  Buffer buffer(1 << 20);
  Array spare(64, CUDA_R_32I);
  const float one[4] = {1};
  size_t bytes = 0;

  cusparseSpMatDescr_t made = nullptr;
  auto create = [&](int64_t rows, int64_t entries, void *offsets, void *values,
                    cusparseIndexType_t offsetType, int base = 0, int type = 0) {
    return cusparseCreateCsr(&made, rows, 4, entries, offsets, a.indices, values, offsetType, i32,
                             cusparseIndexBase_t(base), cudaDataType(type));
  };
  SHOW(create(-1, 4, a.lines, a.values, i32));
  SHOW(create(4, -1, a.lines, a.values, i32));
  SHOW(create(4, 17, a.lines, a.values, i32));
  SHOW(create(0, 0, nullptr, nullptr, i32));
  SHOW(create(4, 0, nullptr, nullptr, i32));
  SHOW(create(4, 4, nullptr, a.values, i32));
  SHOW(create(4, 4, a.lines, nullptr, i32));
  SHOW(create(4, 4, a.lines, a.values, CUSPARSE_INDEX_16U));
  SHOW(create(4, 4, a.lines, a.values, cusparseIndexType_t(0)));
  SHOW(create(4, 4, a.lines, a.values, i32, 2));
  SHOW(create(4, 4, a.lines, a.values, i32, 0, 31));
  SHOW(create(1LL << 32, 1LL << 32, a.lines, a.values, i32));
  SHOW(cusparseCsrSetPointers(made, wide.lines, nullptr, wide.values));
  SHOW(cusparseCreateCoo(&made, 4, 4, 4, nullptr, a.indices, a.values, i32, zero, f32));
  SHOW(cusparseCsrSetPointers(listed, listed.lines, listed.indices, listed.values));
  SHOW(cusparseCsrSetStridedBatch(wide, 0, 0, 0));
  SHOW(cusparseSpMatSetAttribute(a, CUSPARSE_SPMAT_FILL_MODE, &bytes, 8));
  SHOW(cusparseDestroySpMat(nullptr));
  cusparseDnVecDescr_t vector = nullptr;
  SHOW(cusparseCreateDnVec(&vector, -1, x.array, f32));
  SHOW(cusparseCreateDnVec(&vector, 0, nullptr, f32));
  SHOW(cusparseCreateDnVec(&vector, 4, nullptr, f32));
  SHOW(cusparseDnVecSetValues(vector, nullptr));
  SHOW(cusparseDestroyDnVec(nullptr));
  cusparseDnMatDescr_t matrix = nullptr;
  SHOW(cusparseCreateDnMat(&matrix, 4, 2, 3, b.array, f32, CUSPARSE_ORDER_COL));
  SHOW(cusparseCreateDnMat(&matrix, 4, 2, 3, b.array, f32, CUSPARSE_ORDER_ROW));
  SHOW(cusparseCreateDnMat(&matrix, 4, 2, 4, b.array, f32, cusparseOrder_t(0)));
  SHOW(cusparseCreateDnMat(&matrix, 4, 2, 4, nullptr, f32, CUSPARSE_ORDER_COL));
  SHOW(cusparseDnMatSetStridedBatch(matrix, 0, 0));
  SHOW(cusparseDnMatSetStridedBatch(matrix, 2, 1));
  SHOW(cusparseSetStream(nullptr, nullptr));
  SHOW(cusparseSetPointerMode(handle, cusparsePointerMode_t(2)));
  SHOW(cusparseSetPointerMode(handle, CUSPARSE_POINTER_MODE_HOST));
  SHOW(cusparseDestroy(nullptr));
  SHOW(cusparseDestroyMatDescr(nullptr));
  SHOW(cusparseSetMatIndexBase(wide.general, cusparseIndexBase_t(2)));

  auto spmv = [&](cusparseHandle_t on, cusparseOperation_t op, const void *alpha,
                  cusparseSpMatDescr_t sparse, cusparseDnVecDescr_t in, cudaDataType type,
                  int algorithm = 0) {
    return cusparseSpMV(on, op, alpha, sparse, in, one, y, type, cusparseSpMVAlg_t(algorithm),
                        buffer);
  };
  SHOW(spmv(nullptr, plain, one, a, x, f32));
  SHOW(spmv(handle, bad, one, a, x, f32));
  SHOW(spmv(handle, plain, nullptr, a, x, f32));
  SHOW(spmv(handle, plain, one, nullptr, x, f32));
  SHOW(spmv(handle, plain, one, a, longer, f32));
  SHOW(spmv(handle, transposed, one, wide, longer, f32));
  SHOW(spmv(handle, plain, one, a, doubles, f32));
  SHOW(spmv(handle, plain, one, a, x, f64));
  SHOW(spmv(handle, plain, one, a, x, f32, 7));
  auto spmvSize = [&](cusparseOperation_t op, cusparseSpMatDescr_t sparse, int algorithm) {
    return cusparseSpMV_bufferSize(handle, op, one, sparse, x, one, y, f32,
                                   cusparseSpMVAlg_t(algorithm), &bytes);
  };
  SHOW(spmvSize(plain, a, CUSPARSE_SPMV_COO_ALG1));
  SHOW(spmvSize(plain, listed, CUSPARSE_SPMV_CSR_ALG1));
  SHOW(spmvSize(CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE, a, 0));

  auto spmm = [&](cusparseOperation_t op, cusparseSpMatDescr_t sparse, cusparseDnMatDescr_t in,
                  int algorithm = 0) {
    return cusparseSpMM_bufferSize(handle, plain, op, one, sparse, in, one, c, f32,
                                   cusparseSpMMAlg_t(algorithm), &bytes);
  };
  SHOW(spmm(bad, a, b));
  SHOW(spmm(plain, wide, b));
  SHOW(spmm(plain, a, narrow));
  SHOW(spmm(plain, a, precise));
  SHOW(spmm(plain, a, b, 9));
  SHOW(spmm(plain, a, b, CUSPARSE_SPMM_COO_ALG1));
  SHOW(spmm(plain, listed, b, CUSPARSE_SPMM_CSR_ALG2));
  auto sddmm = [&](cusparseDnMatDescr_t left, cusparseSpMatDescr_t sparse) {
    return cusparseSDDMM_bufferSize(handle, plain, plain, one, left, b, one, sparse, f32,
                                    CUSPARSE_SDDMM_ALG_DEFAULT, &bytes);
  };
  SHOW(sddmm(narrow, a));
  SHOW(sddmm(b, wide));
  SHOW(sddmm(precise, a));

  cusparseSpSVDescr_t plan = nullptr;
  OK(cusparseSpSV_createDescr(&plan));
  auto spsv = [&](cusparseSpMatDescr_t sparse, cusparseDnVecDescr_t in, cusparseSpSVDescr_t with) {
    return cusparseSpSV_bufferSize(handle, plain, one, sparse, in, y, f32,
                                   CUSPARSE_SPSV_ALG_DEFAULT, with, &bytes);
  };
  SHOW(cusparseSpSV_solve(handle, plain, one, a, x, y, f32, CUSPARSE_SPSV_ALG_DEFAULT, plan));
  SHOW(spsv(wide, x, plan));
  SHOW(spsv(a, longer, plan));
  SHOW(spsv(a, doubles, plan));
  SHOW(spsv(a, nullptr, plan));
  SHOW(spsv(a, x, nullptr));
  SHOW(cusparseSpSV_destroyDescr(nullptr));

  cusparseSpGEMMDescr_t terms = nullptr;
  OK(cusparseSpGEMM_createDescr(&terms));
  auto spgemm = [&](cusparseOperation_t op, cusparseSpMatDescr_t left, cudaDataType type) {
    return cusparseSpGEMM_workEstimation(handle, op, plain, one, left, a, one + 1, a, type,
                                         CUSPARSE_SPGEMM_DEFAULT, terms, &bytes, nullptr);
  };
  SHOW(spgemm(transposed, a, f32));
  SHOW(spgemm(plain, wide, f32));
  SHOW(spgemm(plain, listed, f32));
  SHOW(spgemm(plain, byColumns, f32));
  SHOW(spgemm(plain, a, f64));

  SHOW(cusparseSparseToDense(handle, wide, c, CUSPARSE_SPARSETODENSE_ALG_DEFAULT, buffer));
  SHOW(cusparseSparseToDense(handle, a, precise, CUSPARSE_SPARSETODENSE_ALG_DEFAULT, buffer));
  SHOW(cusparseXcoo2csr(nullptr, listed.lines, 16, 4, spare, zero));
  SHOW(cusparseXcoo2csr(handle, listed.lines, -1, 4, spare, zero));
  SHOW(cusparseXcsr2coo(handle, a.lines, 16, 4, spare, cusparseIndexBase_t(2)));
  SHOW(cusparseXcoosortByRow(handle, -1, 4, 16, listed.lines, listed.indices, spare, buffer));
  SHOW(cusparseCreateIdentityPermutation(handle, -1, spare));

  csrilu02Info_t info = nullptr;
  int size = 0;
  OK(cusparseCreateCsrilu02Info(&info));
  OK(cusparseSetMatType(wide.general, CUSPARSE_MATRIX_TYPE_SYMMETRIC));
  SHOW(cusparseScsrilu02_bufferSize(handle, -1, 16, a.general, a.values, a.lines, a.indices, info,
                                    &size));
  SHOW(cusparseScsrilu02_bufferSize(handle, 4, 16, wide.general, a.values, a.lines, a.indices, info,
                                    &size));
  SHOW(cusparseXcsrgeam2Nnz(handle, 4, 4, wide.general, 16, a.lines, a.indices, a.general, 16,
                            a.lines, a.indices, a.general, spare, &size, buffer));
  SHOW(cusparseDestroyCsrilu02Info(nullptr));

  EXPECT(y.holds(column) && c.holds(full) && spare.holds(Numbers(64, 77)));
  return finish();
}
