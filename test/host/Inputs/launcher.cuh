#pragma once

// Doubles its argument.
__device__ inline int twice(int x) { return 2 * x; }

template <class T> __global__ void doubleAll(T *data) { data[threadIdx.x] = twice(data[threadIdx.x]); }

template <class T> void launchFromHeader(T *data) { doubleAll<<<1, 1>>>(data); }
