// The 8-bit floats, on the host and the device. The sums are those of CUDA's own host functions:
// nvcc builds this file, and with any argument it needs no GPU.
// RUN: %cuport run %s | FileCheck %s
#include <cstdio>
#include <cstring>
#include <cuda_fp8.h>

constexpr int kinds = 5, count = 1 << 16;

template <class To, class From> __host__ __device__ To bitsAs(From from) {
  To to;
  memcpy(&to, &from, sizeof to);
  return to;
}

struct Sum {
  unsigned &value;
  __host__ __device__ void add(unsigned more) { value = (value ^ more) * 16777619u + (more >> 16); }
  __host__ __device__ void addFloat(float x) { add(x == x ? bitsAs<unsigned>(x) : 1); }
};

template <class One, class Two, class Four>
__host__ __device__ void classes(unsigned i, float x, Sum sum) {
  One one;
  one.__x = i;
  sum.addFloat(float(one));
  sum.addFloat(__bfloat162float(__nv_bfloat16(one)));
  sum.add(int(one) + 3 * (unsigned char)one + 5 * short(one) + 7 * bool(one) + unsigned(one));
  sum.add(One(int(i) - 500).__x << 8 | One(__ushort_as_half(i)).__x);
  Two two(float2{x, -3 * x});
  Four four(float4{x, 1, 0.3f * x, -2});
  sum.add(two.__x);
  sum.add(four.__x);
  sum.addFloat(float2(two).y);
  sum.addFloat(float4(four).z);
}

// Every half and bfloat16, and the floats and doubles at and beside each bfloat16.
__host__ __device__ void convert(unsigned i, unsigned *sums) {
  for (int mode = 0; mode < 4; mode++) {
    auto saturation = __nv_saturation_t(mode & 1);
    auto format = __nv_fp8_interpretation_t(mode >> 1);
    Sum{sums[0]}.add(__nv_cvt_halfraw_to_fp8({(unsigned short)i}, saturation, format));
    Sum{sums[0]}.add(__nv_cvt_bfloat16raw_to_fp8({(unsigned short)i}, saturation, format));
    for (int step = -1; step <= 1; step++) {
      float single = bitsAs<float>((i << 16) + step);
      double wide = bitsAs<double>(((unsigned long long)i << 48) + step);
      Sum{sums[1]}.add(__nv_cvt_float2_to_fp8x2({single, 2}, saturation, format));
      Sum{sums[2]}.add(__nv_cvt_double_to_fp8(wide, saturation, format));
    }
    __half2_raw pair = __nv_cvt_fp8x2_to_halfraw2(i, format);
    Sum{sums[3]}.add(pair.y << 16 | pair.x);
  }
  float x = (int(i) - 30000) / 64.0f;
  classes<__nv_fp8_e4m3, __nv_fp8x2_e4m3, __nv_fp8x4_e4m3>(i, x, {sums[4]});
  classes<__nv_fp8_e5m2, __nv_fp8x2_e5m2, __nv_fp8x4_e5m2>(i, x, {sums[4]});
}

__global__ void convertAll(unsigned *sums) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  convert(i, sums + kinds * i);
}

unsigned onHost[kinds * count], onDevice[kinds * count];

void print(const unsigned *sums) {
  for (int kind = 0; kind < kinds; kind++) {
    unsigned total = 0;
    for (int i = 0; i < count; i++)
      Sum{total}.add(sums[kinds * i + kind]);
    printf("%08x%c", total, kind + 1 < kinds ? ' ' : '\n');
  }
}

int main(int argc, char **) {
  for (int i = 0; i < count; i++)
    convert(i, onHost + kinds * i);
  // CHECK-COUNT-2: b6637612 540b74c1 2d92f4c9 b88875e2 5fe9b72b
  print(onHost);
  if (argc > 1)
    return 0;
  unsigned *sums;
  cudaMalloc(&sums, sizeof onDevice);
  cudaMemset(sums, 0, sizeof onDevice);
  convertAll<<<count / 64, 64>>>(sums);
  cudaMemcpy(onDevice, sums, sizeof onDevice, cudaMemcpyDeviceToHost);
  print(onDevice);
}
