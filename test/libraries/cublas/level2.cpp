// The routines for a matrix and vectors, shared out as for a CPU and as for a GPU.
// RUN: %cuport-nvcc %s -lcublas -o %t && %t && env CUPORT_BLAS=gpu %t
#include "Inputs/checks.h"

template <class T> void general() {
  bool isHuge = thorough ? round_ % 8 < 2 : round_ == 1 && !isComplex<T>;
  int m = below(4) ? anySize() : 300,
      n = below(4)   ? anySize()
          : thorough ? 5000
                     : 900,
      kl = below(40), ku = below(4);
  if (isHuge)
    m = 2100, n = 2052;
  if (below(2))
    std::swap(m, n);
  bool banded = below(2) && !isHuge;
  auto inBand = [=](int i, int j) { return !banded || (i - j <= kl && j - i <= ku); };
  Dense matrix = Dense::of(m, n, [&](int i, int j) { return inBand(i, j) ? anyValue<T>() : 0; });
  int lda = (banded ? kl + ku + 1 : m) + oneOf({0, 4, isHuge ? 8 : 1});
  Stored<T> a(matrix, lda, size_t(lda) * n, [=](int i, int j) {
    return inBand(i, j) ? j * lda + (banded ? ku + i - j : i) : -1;
  });
  cublasOperation_t trans = anyOperation();
  Dense applied = matrix.under(trans);
  auto x = Stored<T>::anyVector(applied.columns), y = Stored<T>::anyVector(applied.rows);
  Scalar<T> alpha, beta;
  if (banded)
    OK(BLAS(gbmv)(handle, trans, m, n, kl, ku, alpha.at(), a.send(), lda, x.send(), x.leading,
                  beta.at(), y.sendFor(beta.value), y.leading));
  else
    OK(BLAS(gemv)(handle, trans, m, n, alpha.at(), a.send(), lda, x.send(), x.leading, beta.at(),
                  y.sendFor(beta.value), y.leading));
  y.shouldBe(applied * x.dense * alpha.value + y.dense * beta.value, banded ? "gbmv" : "gemv");

  Stored<T> sum(applied);
  y.set(y.dense);
  OK((banded ? EITHER(ger, gerc) : EITHER(ger, geru))(handle, applied.rows, applied.columns,
                                                      alpha.at(), y.send(), y.leading, x.pointer(),
                                                      x.leading, sum.send(), sum.leading));
  sum.shouldBe(applied + y.dense * x.dense.under(banded ? CUBLAS_OP_C : CUBLAS_OP_T) * alpha.value,
               "ger");
}

template <class T> void hermitian() {
  int n = below(4) ? anySize() : 300, form = n == 300 ? 0 : below(3),
      k = form == Triangle::Banded ? below(40) : n;
  Triangle half{n, k};
  auto a = half.store<T>(half.mirrored<T>(CUBLAS_OP_C), form);
  auto x = Stored<T>::anyVector(n), y = Stored<T>::anyVector(n);
  Scalar<T> alpha, beta;
  T *matrix = a.send(), *from = x.send(), *to = y.sendFor(beta.value);
  int incx = x.leading, incy = y.leading;
  if (form == Triangle::Full)
    OK(EITHER(symv, hemv)(handle, half.uplo(), n, alpha.at(), matrix, a.leading, from, incx,
                          beta.at(), to, incy));
  else if (form == Triangle::Banded)
    OK(EITHER(sbmv, hbmv)(handle, half.uplo(), n, k, alpha.at(), matrix, a.leading, from, incx,
                          beta.at(), to, incy));
  else
    OK(EITHER(spmv, hpmv)(handle, half.uplo(), n, alpha.at(), matrix, from, incx, beta.at(), to,
                          incy));
  y.shouldBe(a.dense * x.dense * alpha.value + y.dense * beta.value,
             "hemv, form " + std::to_string(form));
  if (form == Triangle::Banded)
    return;

  Scalar<Real<T>> real;
  y.set(y.dense);
  y.send();
  if (form == Triangle::Full) {
    OK(EITHER(syr, her)(handle, half.uplo(), n, real.at(), from, incx, matrix, a.leading));
    OK(EITHER(syr2, her2)(handle, half.uplo(), n, alpha.at(), from, incx, to, incy, matrix,
                          a.leading));
  } else {
    OK(EITHER(spr, hpr)(handle, half.uplo(), n, real.at(), from, incx, matrix));
    OK(EITHER(spr2, hpr2)(handle, half.uplo(), n, alpha.at(), from, incx, to, incy, matrix));
  }
  Dense outer = x.dense * y.dense.under(CUBLAS_OP_C) * alpha.value;
  a.shouldBe(a.dense + x.dense * x.dense.under(CUBLAS_OP_C) * real.value + outer +
                 outer.under(CUBLAS_OP_C),
             "her and her2");
}

template <class T> void triangular() {
  int n = below(4) ? anySize() : oneOf({150, 600}), form = below(3),
      k = form == Triangle::Banded ? below(40) : n;
  Triangle half{n, k};
  half.unit = below(2);
  auto a = half.store<T>(half.triangular<T>(), form);
  auto x = Stored<T>::anyVector(n);
  cublasOperation_t trans = anyOperation();
  for (bool solving : {false, true}) {
    if (form == Triangle::Full)
      OK((solving ? BLAS(trsv) : BLAS(trmv))(handle, half.uplo(), trans, half.diag(), n, a.send(),
                                             a.leading, x.send(), x.leading));
    else if (form == Triangle::Banded)
      OK((solving ? BLAS(tbsv) : BLAS(tbmv))(handle, half.uplo(), trans, half.diag(), n, k,
                                             a.send(), a.leading, x.send(), x.leading));
    else
      OK((solving ? BLAS(tpsv) : BLAS(tpmv))(handle, half.uplo(), trans, half.diag(), n, a.send(),
                                             x.send(), x.leading));
    x.shouldBe(solving ? x.dense : a.dense.under(trans) * x.dense,
               (solving ? "trsv, form " : "trmv, form ") + std::to_string(form),
               solving ? rounding<T> : 0);
  }
}

static void packing() {
  int n = anySize();
  Triangle half{n, n};
  Dense values = Dense::any<float>(n, n);
  auto full = half.store<float>(values), packed = half.store<float>(values * 0, Triangle::Packed);
  OK(cublasStrttp(handle, half.uplo(), n, full.send(), full.leading, packed.send()));
  packed.shouldBe(values, "trttp");
  OK(cublasStpttr(handle, half.uplo(), n, packed.pointer(), full.sendFor(0), full.leading));
  full.shouldBe(values, "tpttr");
}

int main(int argc, char **argv) {
  return runRounds(argc, argv, 24, [] {
    EACH_TYPE(general);
    EACH_TYPE(hermitian);
    EACH_TYPE(triangular);
    packing();
  });
}
