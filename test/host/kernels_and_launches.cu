// Kernels and launches in their less common forms, built both for running and for reading.
// RUN: %cuport run %s | FileCheck %s
// RUN: rm -rf %t && %cuport translate %s -o %t
// RUN: %S/Inputs/run_port.sh %t kernels_and_launches %shim | FileCheck %s
// RUN: grep -v '^ *// ' %t/kernels_and_launches.cpp | FileCheck %s --check-prefix=CPP --strict-whitespace
// RUN: FileCheck %s --check-prefix=TABLE < %t/kernels_and_launches.table.h
// RUN: FileCheck %s --check-prefix=HEADER --implicit-check-not=twice < %t/Inputs/launcher.cuh
#include "Inputs/launcher.cuh"
#include <algorithm>
#include <cstdio>
using namespace std;

// HEADER-NOT: cuport::launch
// HEADER: { kernels::doubleAll({1, 1}, data); }

// CPP: #define LAUNCH(name, ...) kernels::name##Kernel({1, 1}, __VA_ARGS__)
#define LAUNCH(name, ...) name##Kernel<<<1, 1>>>(__VA_ARGS__)
#define CONFIG(grid, block) <<< grid, block >>>
#define WRAP(...) do { __VA_ARGS__; } while (0)
#define DEFINE(name, op) \
  __device__ int name##Of(int a) { return a op 3; } \
  __global__ void name##Kernel(int *out) { *out = name##Of(*out); }

DEFINE(plus, +)
DEFINE(times, *)

// CPP: void sum(int *sum, int unnamed2) { cuport::launch(::sum, sum, unnamed2); }
__global__ void __launch_bounds__(32) sum(int *sum, int) { *sum += 100; }
__global__ void fill(int *__restrict__ out, const int value) { *out = value; }
template <class T, bool = true> __global__ void special(T *out) { *out = 1; }
template <> __global__ void special<int, false>(int *out) { *out = 2; }
template <class... Values> __global__ void fold(int *out, Values... values) { *out = (values + ...); }
enum class Mode { Up, Down };
namespace {
struct Pair { int a, b; };
template <Mode mode, char c, class P> __global__ void pick(int *out, P p) { *out = c + (mode == Mode::Up ? p.a : p.b); }
} // namespace
__device__ int negated(int x) { return -x; }
template <int (*f)(int)> __global__ void call(int *out) { *out = f(*out); }
extern "C" __global__ void plainC(int *out) { *out = 77; }

// CPP: void defines(int *out) { cuport::launch(defines, out); }
// CPP-NEXT: #define LATER 5
__global__ void defines(int *out) {
#define LATER 5
  *out = LATER;
}

#if LATER > 4
__global__ void branches(int *out) {
#else
__global__ void branches(float *out) {
#endif
  *out = 6;
}

int *out;
void show(const char *label) {
  int value;
  cudaMemcpy(&value, out, sizeof value, cudaMemcpyDeviceToHost);
  printf("%s %d\n", label, value);
}

int main() {
  cudaMalloc(&out, sizeof *out);
  fill <<< 1, 1 >>> (out, LATER);
  LAUNCH(plus, out);
  timesKernel CONFIG(1, 1) (out);
  void (*byAddress)(int *, int) = sum;
  WRAP(byAddress<<<1, 1>>>(out, 0));
  launchFromHeader(out);
  show("macros"); // CHECK: macros 248
  special<int><<<1, 1>>>(out);
  show("primary"); // CHECK: primary 1
  special<int,
          false>
      <<<1,
         1>>>(out);
  show("specialised"); // CHECK: specialised 2
  fold<<<1, 1>>>(out, 1, 2.5, 'a');
  show("pack"); // CHECK: pack 100
  pick<Mode::Down, 'A'><<<1, 1>>>(out, Pair{1, 2});
  call<negated><<<1, 1>>>(out);
  show("arguments"); // CHECK: arguments -67
  void (*table[])(int *) = {plainC, defines, branches};
  for (int i = 0; i < 3; i++) {
    table[i]<<<1, 1>>>(out);
    show("table");
  }
  // CHECK: table 77
  // CHECK-NEXT: table 5
  // CHECK-NEXT: table 6
}
// Macros must not change what the table names.
#define plainC branches
#define kernel(name) name
// TABLE: CUPORT_TABLE(
// TABLE-DAG: cuport::kernel(::pick<Mode::Down, 'A', Pair>, "pick
// TABLE-DAG: cuport::kernel(::sum, "sum")
// TABLE-NOT: _Z
