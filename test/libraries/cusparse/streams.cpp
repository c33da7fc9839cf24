// Routines return before their stream has run, and a graph can repeat them.
// RUN: %cuport-nvcc %s -lcusparse -o %t && %t
#include "Inputs/streams.h"
#include "Inputs/sparse.h"

int main() {
  startSparse();
  cudaStream_t stream = nullptr;
  OK(cusparseGetStream(handle, &stream));
  const cudaDataType type = CUDA_R_32F;
  Matrix host{4, 4, {1, 2, 0, 0, 0, 1, 0, -1, 0, 0, 1, 3, 0, 0, 0, 1}},
      start = anyMatrix(4, 1, type);
  SparseMatrix a(host, type, csr, false, 0), turned(host.applied(1), type, csr, false, 0);
  DenseVector x(start, type), y(start, type);
  Factors f(type, true);
  Buffer buffer(1 << 16), analysed(1 << 16);
  size_t bytes = 0;
  cusparseSpSVDescr_t plan = nullptr;
  OK(cusparseSpSV_createDescr(&plan));
  OK(cusparseSpSV_bufferSize(handle, plain, f.alpha, a, y, x, type, CUSPARSE_SPSV_ALG_DEFAULT, plan,
                             &bytes));
  OK(cusparseSpSV_analysis(handle, plain, f.alpha, a, y, x, type, CUSPARSE_SPSV_ALG_DEFAULT, plan,
                           analysed));

  auto calls = [&] {
    OK(cusparseCsr2cscEx2(handle, 4, 4, a.entries, turned.values, turned.lines, turned.indices,
                          a.values, a.lines, a.indices, type, CUSPARSE_ACTION_NUMERIC, a.base,
                          CUSPARSE_CSR2CSC_ALG1, buffer));
    OK(cusparseSpMV(handle, plain, f.alpha, a, x, f.beta, y, type, CUSPARSE_SPMV_ALG_DEFAULT,
                    buffer));
    OK(cusparseSpSV_solve(handle, plain, f.alpha, a, y, x, type, CUSPARSE_SPSV_ALG_DEFAULT, plan));
  };
  // The solve leaves `A x = alpha y`, so each round multiplies y by `alpha^2 + beta`.
  Matrix wanted = combined(f.alphaValue, host * start, f.betaValue, start);
  auto advance = [&] {
    wanted = combined(f.alphaValue * f.alphaValue + f.betaValue, wanted, 0, wanted);
  };
  calls();
  EXPECT(y.holds(wanted));
  EXPECT(returnsEarly(stream, calls));
  advance();
  cudaGraphExec_t graph = recorded(stream, calls);
  EXPECT(y.holds(wanted));
  for (int round = 0; round < 2; round++) {
    OK(cudaGraphLaunch(graph, stream));
    advance();
  }
  EXPECT(y.holds(wanted));
  return finish();
}
