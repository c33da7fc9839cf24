// Lambdas that reach kernels become structs with the same captures in the same places.
// RUN: %cuport run %s --extended-lambda | FileCheck %s
// RUN: rm -rf %t && %cuport translate %s -o %t --full-shim && %S/Inputs/run_port.sh %t lambdas %shim | FileCheck %s
// RUN: not %cuport translate %s -DBY_REFERENCE --emit cpp 2>&1 | FileCheck %s --check-prefix=ERROR
#include <cstdio>

template <class F> __global__ void store(double *out, F f) { *out = f(); }
template <class F> struct Twice {
  F f;
  __device__ double operator()() const { return 2 * f(); }
};

template <class F> void show(F f) {
  double *out, value;
  cudaMalloc(&out, sizeof value);
  store<<<1, 1>>>(out, f);
  cudaMemcpy(&value, out, sizeof value, cudaMemcpyDeviceToHost);
  printf("%g\n", value);
}
#define SHOW(f) show(f)

namespace outer {
template <int N, class T> void scaled(T x) {
  SHOW([=] __device__() { return N * x; });
}

template <class T> struct Holder {
  T value;
  template <int N> void plus();
  static constexpr int base = 40;
  static void fixed() {
    show([] __host__ __device__() { return base; });
  }
  void whole() {
    show([*this] __device__() { return value; });
  }
};
template <class U> template <int N> void Holder<U>::plus() {
  show([copy = value + N] __device__() { return copy; });
}
} // namespace outer

// The structs go above this comment.
int main() {
  char small = 1;
  double wide = 0.5;
  short table[2][2] = {{1, 2}, {3, 4}};
  show([=] __device__() { return wide + small + table[1][0]; }); // CHECK: 4.5
  outer::scaled<2>(3);                                           // CHECK-NEXT: 6
  outer::scaled<5>(3);                                           // CHECK-NEXT: 15
  outer::Holder<float> holder = {1.25f};
  holder.whole();   // CHECK-NEXT: 1.25
  holder.plus<3>(); // CHECK-NEXT: 4.25
  holder.fixed();   // CHECK-NEXT: 40

  using Real = float;
  constexpr int offset = 7;
  auto both = [=] __host__ __device__(Real x) -> Real { return x + offset + small; };
  auto nested = [=] __device__() { return both(1) + wide; };
  show(Twice<decltype(nested)>{nested}); // CHECK-NEXT: 19
  printf("%g\n", both(2));               // CHECK-NEXT: 10
  auto unused = [] __device__() { __syncthreads(); };
#ifdef BY_REFERENCE
  // ERROR: lambdas.cu:[[@LINE+1]]:{{.*}} error: capture host variable {{.*}} by reference
  show([&wide] __device__() { return wide; });
#endif
}
