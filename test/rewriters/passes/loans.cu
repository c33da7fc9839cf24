// A variable stays uniform through constructors, methods and references that treat it alike in all
// threads, so the loops that it bounds need no vote. It does not through any others.
//
// RUN: %cuport translate %s --emit=cl | sed -n '/^\(__kernel void same\|int Walk_each\)/,/^}/p' \
// RUN:   | FileCheck %s --implicit-check-not=cuport_any --implicit-check-not=cuport_meet
// CHECK-COUNT-3: cuport_count(
// RUN: %cuport-nvcc %s -o %t && %t
// RUN: %if intel %{ %on-intel %t %}
// RUN: %if gpu-compilers %{ %on-gfx90a %t %}
#include "../Inputs/per_thread.h"

#include <initializer_list>

struct Shape {
  int sides[2];
  __device__ int area() const { return sides[0] * sides[1]; }
};

struct Walk {
  int at, end;
  __device__ Walk(const Shape &shape, int from) : at(from), end(shape.area()) {}
  __device__ bool next() { return at++ < end; }
  __device__ int each() const {
    int sum = 0;
    for (int i = at; i < end; i++)
      sum += __syncthreads_count(1);
    return sum;
  }
};

__global__ void sameByConstructor(int *out, Shape shape) {
  const Walk walk(shape, 2);
  int sum = 0;
  for (int i = walk.at; i < walk.end; i++)
    sum += __syncthreads_count(1);
  out[threadIdx.x] = sum;
}

__global__ void sameByIterator(int *out, Shape shape) {
  int sum = 0;
  for (Walk walk(shape, 2); walk.next();)
    sum += __syncthreads_count(1);
  out[threadIdx.x] = sum;
}

__global__ void sameInCallee(int *out, Shape shape) { out[threadIdx.x] = Walk(shape, 2).each(); }

__device__ int warp() { return threadIdx.x / 32; }
__device__ void add(int &to, int amount) { to += amount; }
__device__ void addToLast(Shape *shape, int amount) { add(*(shape->sides + 1), amount); }
__device__ void addWarp(int &to) { to += warp(); }
__device__ void copy(int &to, const int &from) { to = from; }
__device__ int *itself(int *pointer) { return pointer; }
__device__ void keep(int **kept, int *pointer) { *kept = pointer; }
__device__ void addByPtx(int &to, int amount) {
  asm("add.s32 %0, %0, %1;" : "+r"(to) : "r"(amount));
}
__device__ void copyBytes(int &to, const int &from) { memcpy(&to, &from, sizeof to); }
__device__ void addByRecursion(int &to, int amount) {
  if (amount)
    addByRecursion(to, amount - 1), to++;
}
__device__ void addAfterBarrier(int &to) {
  __syncthreads();
  addWarp(to);
}

// Each way leaves the second warp one more round than the first, which has left by then.
template <int Way> __global__ void differs(int *out, Shape shape) {
  int &last = shape.sides[1], rounds = 3, *kept, more = 3 + warp();
  Shape own = {{1, 3}};
  if constexpr (Way == 0)
    add(rounds, warp());
  if constexpr (Way == 1)
    addWarp(rounds);
  if constexpr (Way == 2)
    if (warp())
      add(rounds, 1);
  if constexpr (Way == 3)
    for (int i = 0; i < warp(); i++)
      add(rounds, 1);
  if constexpr (Way == 4)
    warp() && (add(rounds, 1), true);
  if constexpr (Way == 5)
    copy(rounds, more);
  if constexpr (Way == 6)
    *itself(&rounds) += warp();
  if constexpr (Way == 7)
    keep(&kept, &rounds), *kept += warp();
  if constexpr (Way == 8)
    addAfterBarrier(rounds);
  if constexpr (Way == 9)
    addToLast(&own, warp()), rounds = own.area();
  if constexpr (Way == 10)
    *reinterpret_cast<unsigned *>(&rounds) += warp();
  if constexpr (Way == 11)
    last += warp(), rounds = shape.sides[1];
  if constexpr (Way == 12)
    add(warp() ? rounds : more, 1);
  if constexpr (Way == 13)
    addByPtx(rounds, warp());
  if constexpr (Way == 14)
    copyBytes(rounds, more);
  if constexpr (Way == 15)
    addByRecursion(rounds, warp());
  if constexpr (Way == 16)
    [&] { rounds += warp(); }();
  if constexpr (Way == 17)
    add(shape.sides[0] ? rounds : *out, warp());
  int sum = 0;
  for (int i = 0; i < rounds; i++)
    sum += __syncthreads_count(1);
  out[threadIdx.x] = sum;
}

template <int Way> void checkWays(Shape shape) {
  differs<Way><<<1, threads>>>(out, shape);
  const int before = wrong;
  check("differs", [](int i) { return 3 * threads + i / 32 * 32; });
  if (wrong != before)
    printf("in way %d\n", Way);
  if constexpr (Way > 0)
    checkWays<Way - 1>(shape);
}

int main() {
  cudaMalloc(&out, threads * sizeof *out);
  const Shape shape = {{2, 3}};
  for (auto kernel : {sameByConstructor, sameByIterator, sameInCallee}) {
    kernel<<<1, threads>>>(out, shape);
    check("same", [](int) { return 4 * threads; });
  }
  checkWays<17>(shape);
  return wrong != 0;
}
