// A cast to a derived class costs its pointers no tag, unless the host may have made the object.
// RUN: %cuport-nvcc -ptx %s -o %t.image && FileCheck %s --check-prefix=TYPES < %t.image
// TYPES-DAG: {{^}}  return *self->own;
// TYPES-DAG: {{^}}  cuport_pointer either;
// RUN: %cuport run %s | FileCheck %s
// CHECK: 345
#include <cstdio>

template <class Derived> struct Expression {
  __device__ int value() const { return static_cast<const Derived *>(this)->read(); }
};
struct Local : Expression<Local> {
  const int *own;
  __device__ int read() const { return *own; }
};
struct Given : Expression<Given> {
  const int *either;
  __device__ int read() const { return *either; }
};

__global__ void digits(int *out, const Expression<Given> *fromHost) {
  const int three = 3, four = 4;
  Local first = {{}, &three};
  Given second = {{}, &four};
  *out = 100 * first.value() + 10 * second.value() + fromHost->value();
}

int main() {
  int *number;
  Given *given;
  cudaMallocManaged(&number, sizeof *number);
  cudaMallocManaged(&given, sizeof *given);
  *number = 5;
  given->either = number;
  digits<<<1, 1>>>(number, given);
  cudaDeviceSynchronize();
  printf("%d\n", *number);
}
