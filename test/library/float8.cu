// The floats of 8, 6 and 4 bits, on the host and the device. The sums are those of CUDA's own host functions:
// nvcc builds this file, and with any argument it needs no GPU.
// RUN: %cuport run %s | FileCheck %s
#include <cstdio>
#include <cstring>
#include <cuda_fp4.h>

constexpr int kinds = 8, count = 1 << 16;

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

  for (int step = -1; step <= 1; step++) {
    float single = bitsAs<float>((i << 16) + step);
    double wide = bitsAs<double>(((unsigned long long)i << 48) + step);
    for (int mode = 0; mode < 4; mode++) {
      auto saturation = __nv_saturation_t(mode & 1);
      auto format = __nv_fp6_interpretation_t(mode & 1);
      auto up = mode >> 1 ? cudaRoundPosInf : cudaRoundZero;
      auto nearest = mode >> 1 ? cudaRoundNearest : cudaRoundZero;
      Sum{sums[5]}.add(__nv_cvt_float2_to_e8m0x2({single, 3}, saturation, up));
      Sum{sums[5]}.add(__nv_cvt_double_to_e8m0(wide, saturation, up));
      Sum{sums[6]}.add(__nv_cvt_float2_to_fp6x2({single, 3}, format, nearest));
      Sum{sums[6]}.add(__nv_cvt_double2_to_fp4x2({wide, single}, __NV_E2M1, nearest));
    }
  }
  Sum{sums[5]}.add(__nv_cvt_e8m0x2_to_bf162raw(i).y);
  Sum{sums[6]}.add(__nv_cvt_fp6x2_to_halfraw2(i & 0x3f3f, __nv_fp6_interpretation_t(i & 1)).y);
  Sum{sums[6]}.add(__nv_cvt_fp4x2_to_halfraw2(i, __NV_E2M1).y);
  Sum{sums[6]}.add(__nv_fp4x4_e2m1(float4{x / 64, 1, x, -2}).__x + __nv_fp6_e3m2(x / 16).__x);
  classes<__nv_fp8_e8m0, __nv_fp8x2_e8m0, __nv_fp8x4_e8m0>(i, x, {sums[7]});
  Sum{sums[7]}.add(__nv_fp8_e8m0((1ull << i % 64) + i / 64 % 2).__x);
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
  // CHECK-COUNT-2: b6637612 540b74c1 2d92f4c9 b88875e2 5fe9b72b a8067394 96ceda19 e390bbd1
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
