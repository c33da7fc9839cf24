// Texture and surface references, which CUDA 12 dropped.
// RUN: cuport-nvcc %s -o %t
// RUN: %t | FileCheck %s
// RUN: env CUPORT_MEMORY=addresses %t | FileCheck %s
// RUN: env CUPORT_MEMORY=offsets %t 2>&1 | grep 'textures and surfaces need shared virtual memory'
#include <cstdio>

texture<int2> pairs;
texture<float, 2> image;
texture<unsigned char, 1, cudaReadModeNormalizedFloat> bytes;
texture<float> unused;
surface<void, 2> canvas;

__global__ void paint() { surf2Dwrite(8.f * threadIdx.x, canvas, 4 * (threadIdx.x % 2), threadIdx.x / 2); }

__device__ float second(texture<int2> from, int i) { return tex1Dfetch(from, i).y; }

__global__ void sample(float *out) {
  out[0] = second(pairs, 1);
  out[1] = tex2D(image, 1.25f, 1.5f);
  out[2] = tex1Dfetch(bytes, 0);
}

int main() {
  int host[] = {51, 2, 3, 4, 5, 6}, *numbers;
  float *out, results[6];
  cudaArray *array;
  cudaMalloc(&numbers, sizeof host);
  cudaMalloc(&out, sizeof results);
  cudaMemcpy(numbers, host, sizeof host, cudaMemcpyHostToDevice);
  cudaMallocArray(&array, &image.channelDesc, 2, 2, cudaArraySurfaceLoadStore);
  cudaBindSurfaceToArray(canvas, array);
  cudaBindTextureToArray(image, array);
  cudaBindTexture(nullptr, pairs, numbers, sizeof host);
  cudaBindTexture(nullptr, bytes, numbers);
  cudaBindTexture(nullptr, unused, numbers);
  if (cudaGetLastError())
    return 0;
  paint<<<1, 4>>>();
  sample<<<1, 1>>>(out);

  // The launch above keeps what it was given.
  image.filterMode = cudaFilterModeLinear;
  cudaBindTexture(nullptr, pairs, numbers + 2);
  cudaUnbindTexture(bytes);
  sample<<<1, 1>>>(out + 3);
  cudaMemcpy(results, out, sizeof results, cudaMemcpyDeviceToHost);
  // CHECK: 4 24 0.2 6 22 0 cudaSuccess
  for (float result : results)
    printf("%g ", result);
  puts(cudaGetErrorName(cudaGetLastError()));
}
