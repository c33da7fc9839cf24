// Compares the value that each thread of one block has stored in `out` with what it should be.
#pragma once

#include <cstdio>

constexpr int threads = 64;

static int *out, wrong;

template <class Expected> void check(const char *name, Expected expected) {
  int got[threads], before = wrong;
  wrong += cudaMemcpy(got, out, sizeof got, cudaMemcpyDeviceToHost) != cudaSuccess;
  for (int i = 0; i < threads; i++)
    wrong += got[i] != expected(i);
  if (wrong != before)
    printf("%s is wrong\n", name);
}
