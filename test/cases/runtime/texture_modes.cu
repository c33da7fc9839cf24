// Every shape of texture, in every addressing, filtering and read mode, and surfaces.
#include "../case.h"

enum Shape { Line, Image, Volume, Layers, Lines, Cube, Cubes, Gather, Pitched, Linear };
const int kSamples = 256;

__global__ void sample(cudaTextureObject_t texture, Shape shape, float scale, float4 *out) {
  // Both the edges of texels and the places between them, inside the texture and outside.
  unsigned noise = (threadIdx.x + 1) * 2654435761u;
  float x = (int(noise >> 20) - 1500) / 1024.f, y = (int(noise >> 9 & 2047) - 600) / 1024.f;
  float z = (int(noise & 511) - 200) / 256.f;
  int layer = threadIdx.x % 4 - 1;
  float4 &result = out[threadIdx.x];
  if (shape == Line)
    result = tex1D<float4>(texture, x * scale);
  else if (shape == Image || shape == Pitched)
    tex2D(&result, texture, x * scale, y * scale);
  else if (shape == Volume)
    result = tex3D<float4>(texture, x * scale, y * scale, z * scale);
  else if (shape == Layers)
    result = tex2DLayered<float4>(texture, x * scale, y * scale, layer);
  else if (shape == Lines)
    result = tex1DLayered<float4>(texture, x * scale, layer);
  else if (shape == Cube)
    result =
        texCubemap<float4>(texture, layer < 1 ? 2 : x / 2, layer == 1 ? -2 : y, layer == 2 ? 2 : z);
  else if (shape == Cubes)
    result = texCubemapLayered<float4>(texture, -2, y, z, layer & 1);
  else if (shape == Gather)
    result = tex2Dgather<float4>(texture, x * scale, y * scale, 2);
  else
    result = tex1Dfetch<float4>(texture, layer * 3);
}

template <class T>
cudaResourceDesc resourceOf(Shape shape, cudaChannelFormatDesc format, const T *texels) {
  const cudaExtent extents[] = {{5, 0, 0}, {5, 3, 0}, {5, 3, 2},  {5, 3, 2},
                                {5, 0, 2}, {3, 3, 6}, {2, 2, 12}, {5, 3, 0}};
  const unsigned flags[] = {0,
                            0,
                            0,
                            cudaArrayLayered,
                            cudaArrayLayered,
                            cudaArrayCubemap,
                            cudaArrayCubemap | cudaArrayLayered,
                            cudaArrayTextureGather};
  const size_t size = (format.y ? 4 : 1) * sizeof(T);
  cudaResourceDesc resource = {};
  if (shape == Linear) {
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear = {(void *)texels, format, 5 * size};
  } else if (shape == Pitched) {
    resource.resType = cudaResourceTypePitch2D;
    resource.res.pitch2D = {(void *)texels, format, 5, 3, 8 * size};
  } else {
    cudaExtent extent = extents[shape];
    cudaMalloc3DArray(&resource.res.array.array, &format, extent, flags[shape]);
    cudaMemcpy3DParms copy = {};
    copy.extent = {extent.width, extent.height + !extent.height, extent.depth + !extent.depth};
    copy.srcPtr =
        make_cudaPitchedPtr((void *)texels, extent.width * size, extent.width, copy.extent.height);
    copy.dstArray = resource.res.array.array;
    copy.kind = cudaMemcpyDeviceToDevice;
    cudaMemcpy3D(&copy);
  }
  return resource;
}

template <class T>
void sampleAll(const char *label, Shape shape, cudaChannelFormatKind kind, const T *texels,
               bool isScalar = false) {
  const int bits = 8 * sizeof(T), others = isScalar ? 0 : bits;
  cudaResourceDesc resource =
      resourceOf(shape, cudaCreateChannelDesc(bits, others, others, others, kind), texels);
  float4 *out = zeros<float4>(16 * kSamples);
  for (int mode = 0; mode < 16; mode++) {
    cudaTextureDesc how = {};
    for (int axis = 0; axis < 3; axis++)
      how.addressMode[axis] = cudaTextureAddressMode((mode + (shape == Volume) * axis) % 4);
    how.filterMode = cudaTextureFilterMode(mode / 4 % 2);
    how.normalizedCoords = mode / 8 || shape == Cube || shape == Cubes;
    how.readMode = cudaTextureReadMode(kind != cudaChannelFormatKindFloat);
    how.borderColor[0] = how.borderColor[2] = kind == cudaChannelFormatKindFloat ? 7 : 1;
    cudaTextureObject_t texture;
    cudaCreateTextureObject(&texture, &resource, &how, nullptr);
    sample<<<1, kSamples>>>(texture, shape, mode / 8 ? 1 : 4, out + mode * kSamples);
    cudaDeviceSynchronize();
    cudaDestroyTextureObject(texture);
  }
  show(label, (float *)out, 4 * 16 * kSamples, 3);
}

__global__ void paint(cudaSurfaceObject_t surface) {
  short2 value = make_short2(threadIdx.x, -threadIdx.y);
  surf2Dwrite(value, surface, (threadIdx.x - 1) * sizeof value, threadIdx.y, cudaBoundaryModeZero);
}

__global__ void readBack(cudaSurfaceObject_t surface, cudaTextureObject_t texture, int *out) {
  int x = threadIdx.x - 2;
  out[3 * threadIdx.x] = surf2Dread<int>(surface, 4 * x, 1, cudaBoundaryModeClamp);
  surf2Dread(&out[3 * threadIdx.x + 1], surface, 4 * x, 1, cudaBoundaryModeZero);
  out[3 * threadIdx.x + 2] = tex2D<short2>(texture, x, 2).y;
}

int main() {
  const char *names[] = {"line", "image", "volume", "layers",  "lines",
                         "cube", "cubes", "gather", "pitched", "linear"};
  for (int shape = Line; shape <= Linear; shape++)
    sampleAll(names[shape], Shape(shape), cudaChannelFormatKindFloat, pattern<float>(256));
  for (Shape shape : {Image, Volume, Layers})
    sampleAll("one channel", shape, cudaChannelFormatKindFloat, pattern<float>(256), true);
  std::vector<short> shorts(256), halves(256);
  for (int i = 0; i < 256; i++) {
    shorts[i] = short(i * 40503);
    halves[i] = short(0x4000 + (i * 37 % 64 << 6));
  }
  sampleAll("unsigned char", Image, cudaChannelFormatKindUnsigned, (char *)upload(shorts));
  sampleAll("unsigned short", Image, cudaChannelFormatKindUnsigned, upload(shorts));
  sampleAll("short", Image, cudaChannelFormatKindSigned, upload(shorts));
  sampleAll("signed char", Gather, cudaChannelFormatKindSigned, (char *)upload(shorts));
  sampleAll("half", Gather, cudaChannelFormatKindFloat, upload(halves));

  cudaChannelFormatDesc format = cudaCreateChannelDesc<short2>();
  cudaResourceDesc resource = {};
  cudaTextureDesc how = {};
  cudaSurfaceObject_t surface;
  cudaTextureObject_t texture;
  cudaMallocArray(&resource.res.array.array, &format, 4, 3, cudaArraySurfaceLoadStore);
  cudaCreateSurfaceObject(&surface, &resource);
  cudaCreateTextureObject(&texture, &resource, &how, nullptr);
  int *out = zeros<int>(24);
  paint<<<1, dim3(6, 4)>>>(surface);
  readBack<<<1, 8>>>(surface, texture, out);
  show("surface", out, 24, 24);
  how.filterMode = cudaFilterModeLinear;
  puts(cudaGetErrorName(cudaCreateTextureObject(&texture, &resource, &how, nullptr)));
}
