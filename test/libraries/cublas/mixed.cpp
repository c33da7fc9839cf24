// GemmEx and its kin, and cuBLASLt.
// RUN: %cuport-nvcc %s -lcublas -lcublasLt -o %t && %t
#include "Inputs/products.h"

#include <cublasLt.h>
#include <cuda_fp8.h>

/// NVIDIA's library takes only some shapes and layouts of bytes, and of products with epilogues.
static bool isRefused(cublasStatus_t status) {
#ifndef CUPORT_BLAS_LIST
  if (status == CUBLAS_STATUS_NOT_SUPPORTED)
    return true;
#endif
  expect(status == CUBLAS_STATUS_SUCCESS, cublasGetStatusName(status));
  return false;
}

template <class In, class Out, class Scale>
void gemmEx(cudaDataType in, cudaDataType out, cublasComputeType_t compute) {
  Products<In, Out, Scale> p;
  Out *c = p.c.sendFor(p.beta.value);
  cublasStatus_t status{};
  if (p.count == 1) {
    status = cublasGemmEx(handle, p.transa, p.transb, p.m, p.n, p.k, p.alpha.at(), p.a.send(), in,
                          p.a.leading, p.b.send(), in, p.b.leading, p.beta.at(), c, out,
                          p.c.leading, compute, CUBLAS_GEMM_DEFAULT);
  } else if (below(2) || sizeof(In) == 1 ||
             (p.k % 2 == 0 && (p.a.leading % 8 || p.b.leading % 8 || p.c.leading % 8))) {
    status = cublasGemmStridedBatchedEx(
        handle, p.transa, p.transb, p.m, p.n, p.k, p.alpha.at(), p.a.send(), in, p.a.leading,
        p.step(p.a.values), p.b.send(), in, p.b.leading, p.step(p.b.values), p.beta.at(), c, out,
        p.c.leading, p.step(p.c.values), p.count, compute, CUBLAS_GEMM_DEFAULT_TENSOR_OP);
  } else {
    List<In> as(p.a, p.count), bs(p.b, p.count);
    List<Out> cs(p.c, p.count);
    status = cublasGemmBatchedEx(handle, p.transa, p.transb, p.m, p.n, p.k, p.alpha.at(),
                                 (void **)as.pointers, in, p.a.leading, (void **)bs.pointers, in,
                                 p.b.leading, p.beta.at(), (void **)cs.pointers, out, p.c.leading,
                                 p.count, compute, CUBLAS_GEMM_DEFAULT);
  }
  if (!isRefused(status))
    p.c.shouldBe(p.wanted(), p.name("GemmEx") + " from type " + std::to_string(in));
}

struct Layout {
  cublasLtMatrixLayoutOpaque_t storage;

  template <class T>
  Layout(const Stored<T> &batch, int count, cudaDataType type, bool byRows = false) {
    int rows = batch.dense.rows, columns = batch.dense.columns / count, order = byRows;
    int64_t step = int64_t(batch.leading) * columns;
    OK(cublasLtMatrixLayoutInit(&storage, type, byRows ? columns : rows, byRows ? rows : columns,
                                batch.leading));
    OK(cublasLtMatrixLayoutSetAttribute(&storage, CUBLASLT_MATRIX_LAYOUT_ORDER, &order,
                                        sizeof order));
    OK(cublasLtMatrixLayoutSetAttribute(&storage, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, &count,
                                        sizeof count));
    OK(cublasLtMatrixLayoutSetAttribute(&storage, CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET,
                                        &step, sizeof step));
  }
  operator cublasLtMatrixLayout_t() { return &storage; }
};

struct Matmul {
  cublasLtMatmulDesc_t description = nullptr;

  Matmul(cublasOperation_t transa, cublasOperation_t transb) {
    OK(cublasLtMatmulDescCreate(&description, CUBLAS_COMPUTE_32F, CUDA_R_32F));
    set(CUBLASLT_MATMUL_DESC_TRANSA, transa);
    set(CUBLASLT_MATMUL_DESC_TRANSB, transb);
    set(CUBLASLT_MATMUL_DESC_POINTER_MODE, int(onDevice()));
  }
  Matmul(const Matmul &) = delete;
  ~Matmul() { OK(cublasLtMatmulDescDestroy(description)); }

  template <class T> void set(cublasLtMatmulDescAttributes_t attribute, T value) {
    OK(cublasLtMatmulDescSetAttribute(description, attribute, (const void *)&value, sizeof(T)));
  }

  /// A handle of cuBLAS is one of cuBLASLt too.
  bool run(const float *alpha, const void *a, Layout aLayout, const void *b, Layout bLayout,
           const float *beta, const void *c, Layout cLayout, void *d, Layout dLayout) {
    return !isRefused(cublasLtMatmul(cublasLtHandle_t(handle), description, alpha, a, aLayout, b,
                                     bLayout, beta, c, cLayout, d, dLayout, nullptr, nullptr, 0,
                                     stream));
  }
};

/// By rows, b' * a' lies in memory as a * b does by columns.
static void layouts() {
  Products<float, float, float> p;
  if (p.k == 0)
    return;
  bool byRows = below(2);
  Stored<float> apart(p.c.dense), &d = below(2) ? apart : p.c;
  Stored<float> &a = byRows ? p.b : p.a, &b = byRows ? p.a : p.b;
  Matmul matmul(byRows ? p.transb : p.transa, byRows ? p.transa : p.transb);
  auto layout = [&](const Stored<float> &batch) {
    return Layout(batch, p.count, CUDA_R_32F, byRows);
  };
  apart.sendFor(0);
  if (matmul.run(p.alpha.at(), a.send(), layout(a), b.send(), layout(b), p.beta.at(),
                 p.c.sendFor(p.beta.value), layout(p.c), d.pointer(), layout(d)))
    d.shouldBe(p.wanted(), p.name(byRows ? "Matmul by rows" : "Matmul"));
}

static double gelu(double x) {
  return x * (1 + std::tanh(std::sqrt(2 / M_PI) * (x + 0.044715 * x * x * x))) / 2;
}

static Dense rowSums(const Dense &matrix) {
  return matrix * Dense::of(matrix.columns, 1, [](int, int) { return 1; });
}

/// A forward epilogue, and then its gradient, from what the first left in the auxiliary matrix.
template <class T> void activations(cudaDataType type, double tolerance) {
  int m = 8 * (1 + below(20)), n = 8 * (1 + below(5)), k = 16;
  bool relu = below(2), biased = below(2);
  Stored<T> a(Dense::any<T>(m, k), m), b(Dense::any<T>(k, n), k), d(Dense::any<T>(m, n), m + 8);
  Stored<T> bias(Dense::any<T>(m, 1), m), auxiliary(Dense(m, n), m + 16);
  Scalar<float> alpha(0.125), zero(0);
  Dense product = a.dense * b.dense * alpha.value;
  Dense before = Dense::of(
      m, n, [&](int i, int j) { return product(i, j) + double(biased) * bias.dense(i, 0); });

  Matmul matmul(CUBLAS_OP_N, CUBLAS_OP_N);
  bias.send();
  auto run = [&](int epilogue) {
    bool hasBias = epilogue & CUBLASLT_EPILOGUE_BIAS || epilogue == CUBLASLT_EPILOGUE_DRELU_BGRAD ||
                   epilogue == CUBLASLT_EPILOGUE_DGELU_BGRAD;
    matmul.set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, hasBias ? bias.pointer() : nullptr);
    matmul.set(CUBLASLT_MATMUL_DESC_EPILOGUE, epilogue);
    return matmul.run(alpha.at(), a.send(), {a, 1, type}, b.send(), {b, 1, type}, zero.at(),
                      d.sendFor(0), {d, 1, type}, d.pointer(), {d, 1, type});
  };
  if (run(biased ? CUBLASLT_EPILOGUE_BIAS : CUBLASLT_EPILOGUE_DEFAULT))
    d.shouldBe(before, "bias");
  matmul.set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, auxiliary.send());
  matmul.set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, int64_t(relu ? 256 : auxiliary.leading));
  if (!run((relu ? CUBLASLT_EPILOGUE_RELU_AUX : CUBLASLT_EPILOGUE_GELU_AUX) +
           biased * CUBLASLT_EPILOGUE_BIAS))
    return;
  d.shouldBe(Dense::of(m, n,
                       [&](int i, int j) {
                         double x = before(i, j).real();
                         return relu ? std::max(x, 0.0) : gelu(x);
                       }),
             relu ? "ReLU" : "GELU", tolerance);
  if (!relu)
    auxiliary.shouldBe(before, "the input of GELU");

  Dense gradient = Dense::of(m, n, [&](int i, int j) {
    double x = before(i, j).real();
    return product(i, j) * (relu ? x > 0 : (gelu(x + 1e-6) - gelu(x - 1e-6)) / 2e-6);
  });
  if (run(relu ? CUBLASLT_EPILOGUE_DRELU_BGRAD : CUBLASLT_EPILOGUE_DGELU_BGRAD)) {
    d.shouldBe(gradient, relu ? "the gradient of ReLU" : "the gradient of GELU", tolerance);
    bias.shouldBe(rowSums(gradient), "the gradient of the bias", 8 * tolerance);
  }
}

static void operandSums() {
  int m = 8 * (1 + below(9)), n = 8 * (1 + below(9)), k = 8 * (1 + below(9));
  bool ofA = below(2);
  Stored<float> a(Dense::any<float>(m, k), m), b(Dense::any<float>(n, k), n), d(Dense(m, n), m);
  auto sums = Stored<float>::anyVector(ofA ? m : n, 1);
  Scalar<float> alpha(2), zero(0);
  Matmul matmul(CUBLAS_OP_N, CUBLAS_OP_T);
  matmul.set(CUBLASLT_MATMUL_DESC_EPILOGUE,
             ofA ? CUBLASLT_EPILOGUE_BGRADA : CUBLASLT_EPILOGUE_BGRADB);
  matmul.set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, sums.send());
  Layout result(d, 1, CUDA_R_32F);
  if (!matmul.run(alpha.at(), a.send(), {a, 1, CUDA_R_32F}, b.send(), {b, 1, CUDA_R_32F}, zero.at(),
                  d.send(), result, d.pointer(), result))
    return;
  d.shouldBe(a.dense * b.dense.under(CUBLAS_OP_T) * 2, "the product beside BGRADA or BGRADB");
  sums.shouldBe(rowSums((ofA ? a : b).dense), "BGRADA or BGRADB");
}

template <class A, class B, class C, class D>
static void float8(cudaDataType aType, cudaDataType bType, cudaDataType cType, cudaDataType dType) {
  int m = 16 * (1 + below(10)), n = 16 * (1 + below(18)), k = below(2) ? 32 : 144;
  Stored<A> a(Dense::any<float>(k, m), k);
  Stored<B> b(Dense::any<float>(k, n), k);
  Stored<C> c(Dense::any<float>(m, n), m);
  Stored<D> d(Dense(m, n), m);
  Array<float> scales(16);
  scales[0] = 2, scales[4] = 0.25, scales[8] = 0.5, scales[12] = 1000;
  Scalar<float> alpha(3), beta(1);
  Matmul matmul(CUBLAS_OP_T, CUBLAS_OP_N);
  matmul.set(CUBLASLT_MATMUL_DESC_A_SCALE_POINTER, scales.send());
  matmul.set(CUBLASLT_MATMUL_DESC_B_SCALE_POINTER, scales.pointer() + 4);
  matmul.set(CUBLASLT_MATMUL_DESC_FAST_ACCUM, int8_t(below(3) > 0));
  if (sizeof(D) == 1) {
    matmul.set(CUBLASLT_MATMUL_DESC_D_SCALE_POINTER, scales.pointer() + 8);
    matmul.set(CUBLASLT_MATMUL_DESC_AMAX_D_POINTER, scales.pointer() + 12);
  }
  if (!matmul.run(alpha.at(), a.send(), {a, 1, aType}, b.send(), {b, 1, bType}, beta.at(), c.send(),
                  {c, 1, cType}, d.send(), {d, 1, dType}))
    return;
  Dense unscaled = a.dense.under(CUBLAS_OP_T) * b.dense * 1.5 + c.dense;
  d.shouldBe(unscaled * (sizeof(D) == 1 ? 0.5 : 1), "a product of 8-bit floats");
  if (sizeof(D) > 1)
    return;
  scales[12] = 0;
  for (Number value : unscaled.values)
    scales[12] = std::max(scales[12].real(), std::abs(value));
  scales.check("its largest element");
}

/// An alpha and a beta for each row, and a result that saturates to bytes.
static void rowScales() {
  int m = 32, n = 16, k = 48;
  Stored<signed char> a(Dense::any<float>(k, m), k), b(Dense::any<float>(k, n), k),
      d(Dense::any<float>(m, n), m);
  auto alpha = Stored<float>::anyVector(m, 1), beta = Stored<float>::anyVector(m, 1);
  Matmul matmul(CUBLAS_OP_T, CUBLAS_OP_N);
  matmul.set(CUBLASLT_MATMUL_DESC_COMPUTE_TYPE, CUBLAS_COMPUTE_32I);
  matmul.set(CUBLASLT_MATMUL_DESC_POINTER_MODE, CUBLASLT_POINTER_MODE_DEVICE_VECTOR);
  Layout result(d, 1, CUDA_R_8I);
  if (!matmul.run(alpha.send(), a.send(), {a, 1, CUDA_R_8I}, b.send(), {b, 1, CUDA_R_8I},
                  beta.send(), d.send(), result, d.pointer(), result))
    return;
  Dense sums = a.dense.under(CUBLAS_OP_T) * b.dense;
  d.shouldBe(
      Dense::of(m, n,
                [&](int i, int j) {
                  return std::clamp(
                      (alpha.dense(i, 0) * sums(i, j) + beta.dense(i, 0) * d.dense(i, j)).real(),
                      -128.0, 127.0);
                }),
      "bytes with a scale for each row");
}

static void transform() {
  Stored<__half> a(Dense::any<float>(anySize(), anySize()));
  Stored<float> c(a.dense.under(CUBLAS_OP_T));
  Layout from(a, 1, CUDA_R_16F), to(c, 1, CUDA_R_32F, true);
  cublasLtMatrixTransformDescOpaque_t description;
  float alpha = 2, beta = 0;
  OK(cublasLtMatrixTransformDescInit(&description, CUDA_R_32F));
  if (!isRefused(cublasLtMatrixTransform(cublasLtHandle_t(handle), &description, &alpha, a.send(),
                                         from, &beta, nullptr, nullptr, c.sendFor(0), to, stream)))
    c.shouldBe(c.dense * 2, "MatrixTransform");
}

int main(int argc, char **argv) {
  return runRounds(argc, argv, 12, [] {
    gemmEx<__half, __half, __half>(CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_16F);
    gemmEx<__half, float, float>(CUDA_R_16F, CUDA_R_32F, CUBLAS_COMPUTE_32F);
    gemmEx<__nv_bfloat16, __nv_bfloat16, float>(CUDA_R_16BF, CUDA_R_16BF, CUBLAS_COMPUTE_32F);
    gemmEx<float, float, float>(CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F_FAST_TF32);
    gemmEx<signed char, int, int>(CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I);
    gemmEx<signed char, float, float>(CUDA_R_8I, CUDA_R_32F, CUBLAS_COMPUTE_32F);
    if (thorough)
      gemmEx<double, double, double>(CUDA_R_64F, CUDA_R_64F, CUBLAS_COMPUTE_64F_PEDANTIC);
    layouts();
    activations<float>(CUDA_R_32F, 1e-3);
    activations<__nv_bfloat16>(CUDA_R_16BF, 1e-2);
    operandSums();
    using E4m3 = __nv_fp8_e4m3;
    using E5m2 = __nv_fp8_e5m2;
    float8<E4m3, E5m2, __nv_bfloat16, E4m3>(CUDA_R_8F_E4M3, CUDA_R_8F_E5M2, CUDA_R_16BF,
                                            CUDA_R_8F_E4M3);
    float8<E4m3, E4m3, __half, __half>(CUDA_R_8F_E4M3, CUDA_R_8F_E4M3, CUDA_R_16F, CUDA_R_16F);
    float8<E5m2, E4m3, float, float>(CUDA_R_8F_E5M2, CUDA_R_8F_E4M3, CUDA_R_32F, CUDA_R_32F);
    rowScales();
    transform();
  });
}
