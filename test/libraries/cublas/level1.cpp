// The routines for vectors.
// RUN: %cuport-nvcc %s -lcublas -o %t && %t
#include "Inputs/checks.h"

static int anyLength() { return oneOf({0, 1, 7, 1024, 1500, 9000, thorough ? 300000 : 33}); }
static double magnitude(Number x) { return std::abs(x.real()) + std::abs(x.imag()); }

template <class T> void changes() {
  int n = anyLength();
  auto x = Stored<T>::anyVector(n), y = Stored<T>::anyVector(n);
  Scalar<T> alpha;
  OK(BLAS(axpy)(handle, n, alpha.at(), x.send(), x.leading, y.send(), y.leading));
  Dense sum = x.dense * alpha.value + y.dense;
  y.shouldBe(sum, "axpy");
  OK(BLAS(swap_64)(handle, n, x.pointer(), x.leading, y.pointer(), y.leading));
  x.shouldBe(sum, "swap");
  y.shouldBe(x.dense, "swap");
  OK(BLAS(copy)(handle, n, y.pointer(), y.leading, x.pointer(), x.leading));
  x.shouldBe(x.dense, "copy");

  Scalar<Real<T>> c;
  y.set(y.dense);
  OK(BLAS(rot)(handle, n, x.pointer(), x.leading, y.send(), y.leading, c.at(), alpha.at()));
  x.shouldBe(x.dense * c.value + y.dense * alpha.value, "rot");
  y.shouldBe(y.dense * c.value + x.dense * -std::conj(alpha.value), "rot");

  x.set(x.dense);
  OK(BLAS(scal)(handle, n, alpha.at(), x.send(), x.leading));
  x.shouldBe(x.leading > 0 ? x.dense * alpha.value : x.dense, "scal");
}

template <class T> void reductions() {
  int n = anyLength();
  auto x = Stored<T>::anyVector(n), y = Stored<T>::anyVector(n);
  Scalar<T> dot(poison);
  OK(EITHER(dot, dotc)(handle, n, x.send(), x.leading, y.send(), y.leading, dot.at()));
  expect(dot.result() == (x.dense.under(CUBLAS_OP_C) * y.dense)(0, 0), "dotc");
  OK(EITHER(dot, dotu)(handle, n, x.pointer(), x.leading, y.pointer(), y.leading, dot.at()));
  expect(dot.result() == (x.dense.under(CUBLAS_OP_T) * y.dense)(0, 0), "dotu");

  // The squares of these would overflow, or underflow.
  double scale = std::ldexp(1, oneOf({0, 1, -1}) * (sizeof(Real<T>) == 8 ? 700 : 90));
  auto z = Stored<T>::vector(x.dense * scale, oneOf({1, 3}));
  double sum = 0, squares = 0;
  for (Number value : x.dense.values)
    sum += magnitude(value), squares += std::norm(value);
  Scalar<Real<T>> size(poison);
  OK(pick<T>(cublasSasum, cublasDasum, cublasScasum, cublasDzasum)(handle, n, z.send(), z.leading,
                                                                   size.at()));
  expect(size.result() == sum * scale, "asum");
  OK(pick<T>(cublasSnrm2, cublasDnrm2, cublasScnrm2, cublasDznrm2)(handle, n, z.pointer(),
                                                                   z.leading, size.at()));
  expect(std::abs(size.result() / scale - std::sqrt(squares)) <= rounding<T> * std::sqrt(squares),
         "nrm2");

  auto &values = x.dense.values;
  auto less = [](Number a, Number b) { return magnitude(a) < magnitude(b); };
  Scalar<int> place(-1);
  OK(pick<T>(cublasIsamax, cublasIdamax, cublasIcamax, cublasIzamax)(handle, n, z.pointer(),
                                                                     z.leading, place.at()));
  expect(place.result() == double(std::max_element(values.begin(), values.end(), less) -
                                  values.begin() + (n > 0)),
         "amax");
  Scalar<int64_t> wide(-1);
  OK(pick<T>(cublasIsamin_64, cublasIdamin_64, cublasIcamin_64,
             cublasIzamin_64)(handle, n, z.pointer(), z.leading, wide.at()));
  expect(wide.result() == double(std::min_element(values.begin(), values.end(), less) -
                                 values.begin() + (n > 0)),
         "amin");
}

/// Each rotation must zero the second element, and keep the length.
template <class T> void rotations() {
  Scalar<T> a, b, s;
  Scalar<Real<T>> c;
  OK(BLAS(rotg)(handle, a.at(), b.at(), c.at(), s.at()));
  expect(std::abs(c.result() * a.value + s.result() * b.value - a.result()) < rounding<T> &&
             std::abs(c.result() * b.value - std::conj(s.result()) * a.value) < rounding<T> &&
             std::abs(std::norm(c.result()) + std::norm(s.result()) - 1) < rounding<T>,
         "rotg");

  if constexpr (!isComplex<T>) {
    Scalar<T> d1(oneOf({1.0, 3.0, 1e9})), d2(oneOf({2.0, 1e-9})), x1(1 + below(5)), y1;
    Array<T> parameters(5);
    T onHost[5] = {}, *h = onDevice() ? parameters.send() : onHost;
    OK(pick<T>(cublasSrotmg, cublasDrotmg)(handle, d1.at(), d2.at(), x1.at(), y1.at(), h));
    Array<T> pair(2);
    pair.values = {x1.value, y1.value};
    T *both = pair.send();
    OK(pick<T>(cublasSrotm, cublasDrotm)(handle, 1, both, 1, both + 1, 1, h));
    pair.values = {x1.result(), 0};
    pair.check("rotm", rounding<T>);
    Number before = d1.value * std::norm(x1.value) + d2.value * std::norm(y1.value);
    expect(std::abs(d1.result() * std::norm(x1.result()) / before - 1.0) < rounding<T>, "rotmg");
  }
}

static void halves() {
  int n = anySize();
  auto x = Stored<__half>::anyVector(n, 1), y = Stored<__half>::anyVector(n);
  Scalar<float> alpha;
  Scalar<__half> dot;
  OK(cublasDotEx(handle, n, x.send(), CUDA_R_16F, 1, y.send(), CUDA_R_16F, y.leading, dot.at(),
                 CUDA_R_16F, CUDA_R_32F));
  expect(dot.result() == (x.dense.under(CUBLAS_OP_T) * y.dense)(0, 0), "DotEx");
  OK(cublasAxpyEx(handle, n, alpha.at(), CUDA_R_32F, x.pointer(), CUDA_R_16F, 1, y.pointer(),
                  CUDA_R_16F, y.leading, CUDA_R_32F));
  y.shouldBe(x.dense * alpha.value + y.dense, "AxpyEx");
}

int main(int argc, char **argv) {
  return runRounds(argc, argv, 16, [] {
    EACH_TYPE(changes);
    EACH_TYPE(reductions);
    EACH_TYPE(rotations);
    halves();
  });
}
