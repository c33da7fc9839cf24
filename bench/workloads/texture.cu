// Rotates an image through a texture with bilinear filtering.
#include "bench.h"

__global__ void rotate(cudaTextureObject_t image, float *out, int side) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  float u = x - side / 2, v = y - side / 2;
  out[y * side + x] =
      tex2D<float>(image, 0.875f * u - 0.5f * v + side / 2, 0.5f * u + 0.875f * v + side / 2);
}

int main() {
  int side = bench::size(4096, 64);
  float *pixels = bench::array<float>(side * side, bench::uniform);
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeArray;
  bench::check(cudaMallocArray(&resource.res.array.array, &format, side, side));
  size_t pitch = side * sizeof(float);
  bench::check(cudaMemcpy2DToArray(resource.res.array.array, 0, 0, pixels, pitch, pitch, side,
                                   cudaMemcpyDeviceToDevice));
  cudaTextureDesc sampling = {};
  sampling.addressMode[0] = sampling.addressMode[1] = cudaAddressModeClamp;
  sampling.filterMode = cudaFilterModeLinear;
  cudaTextureObject_t image;
  bench::check(cudaCreateTextureObject(&image, &resource, &sampling, nullptr));

  float *out = bench::zeros<float>(side * side);
  bench::deviceTime("texture", 100, [&] {
    rotate<<<dim3(side / 16, side / 16), dim3(16, 16)>>>(image, out, side);
  });
  bench::result(out, side * side, 1e-4);
}
