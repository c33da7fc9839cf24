// A fetch gives the same whether or not its type is the one that the texture stores.
// RUN: %cuport-nvcc %s -o %t && %t | FileCheck %s
#include <cstdio>

template <class T> __global__ void fetch(cudaTextureObject_t texture, T *out) {
  out[0] = tex1Dfetch<T>(texture, 1);
  out[1] = tex1Dfetch<T>(texture, -1);
}

template <class T> __global__ void sample(cudaTextureObject_t texture, T *out) {
  out[0] = tex2D<T>(texture, 1.25f, 0.5f);
  out[1] = tex2D<T>(texture, -4.0f, 9.0f);
}

void *texels, *results;

/// Prints the first channels of two results. An image has two rows of two texels.
template <class Stored, class Channel, class Result>
void show(bool isImage, int channels, cudaTextureFilterMode filter = cudaFilterModePoint) {
  Channel host[512];
  for (int i = 0; i < 512; i++)
    host[i] = Channel(i % 2 ? -(i % 100) : i % 100);
  cudaMemcpy(texels, host, sizeof host, cudaMemcpyHostToDevice);
  cudaResourceDesc resource = {isImage ? cudaResourceTypePitch2D : cudaResourceTypeLinear};
  if (isImage)
    resource.res.pitch2D = {texels, cudaCreateChannelDesc<Stored>(), 2, 2, 64};
  else
    resource.res.linear = {texels, cudaCreateChannelDesc<Stored>(), 64};
  cudaTextureDesc sampling = {{cudaAddressModeClamp, cudaAddressModeClamp}, filter};
  cudaTextureObject_t texture;
  cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
  (isImage ? sample<Result> : fetch<Result>)<<<1, 1>>>(texture, static_cast<Result *>(results));
  Result got[2];
  cudaMemcpy(got, results, sizeof got, cudaMemcpyDeviceToHost);
  for (const Result &one : got)
    for (int i = 0; i < channels; i++)
      printf("%g ", double((&one.x)[i]));
  puts(cudaGetErrorName(cudaDestroyTextureObject(texture)));
}

int main() {
  cudaMalloc(&texels, 4096);
  cudaMalloc(&results, 64);
  // CHECK: 4 -5 6 -7 0 0 0 0 cudaSuccess
  show<float4, float, float4>(false, 4);
  // CHECK-NEXT: 2 -3 0 0 cudaSuccess
  show<short2, short, short2>(false, 2);
  // CHECK-NEXT: 2 -3 0 0 cudaSuccess
  show<char2, signed char, int2>(false, 2);
  // CHECK-NEXT: 4 0 cudaSuccess
  show<int4, int, int1>(false, 1);
  // CHECK-NEXT: 4 -5 6 -7 16 -17 18 -19 cudaSuccess
  show<float4, float, float4>(true, 4);
  // CHECK-NEXT: 4 -5 6 -7 64 -65 66 -67 cudaSuccess
  show<char4, signed char, char4>(true, 4);
  // CHECK-NEXT: 2 -3 32 -33 cudaSuccess
  show<short2, short, int2>(true, 2);
  // CHECK-NEXT: 1.5 -2.5 16 -17 cudaSuccess
  show<float2, float, float2>(true, 2, cudaFilterModeLinear);
}
