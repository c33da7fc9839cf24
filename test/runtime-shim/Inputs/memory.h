// Allocations, copies and fills of every kind of memory.
#pragma once

#include "harness.h"

#include <cstdint>
#include <cstring>

inline void linearMemory() {
  int *data = upload(numbers(32)), host[8] = {};
  EXPECT(reinterpret_cast<uintptr_t>(data) % 128 == 0);
  OK(run(nullptr, affine, data + 8, 2, 1));
  OK(cudaMemcpy(data + 16, data + 8, sizeof host, cudaMemcpyDeviceToDevice));
  EXPECT(download(data + 16) == numbers(8, 17, 2));
  OK(cudaMemcpy(host, data, sizeof host, cudaMemcpyDefault));
  EXPECT(host[7] == 7);
  OK(cudaMemset(reinterpret_cast<char *>(data) + 5, 0x101, 22));
  EXPECT(download(data) ==
         std::vector{0, 0x01010101, 0x01010101, 0x01010101, 0x01010101, 0x01010101, 0x00010101, 7});

  FAILS(cudaMemset(data + 30, 0, 4096), cudaErrorInvalidValue);
  FAILS(cudaMemset(host, 0, 4), cudaErrorInvalidValue);
  FAILS(cudaMemcpy(nullptr, host, 4, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
  FAILS(cudaMemcpy(host, data, 4, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
  FAILS(cudaMemcpy(data, host, 4, cudaMemcpyDeviceToHost), cudaErrorInvalidValue);
  FAILS(cudaMemcpy(data, data + 8, 4, cudaMemcpyHostToDevice), cudaSuccess);
  FAILS(cudaMemcpy(host, data, 4, cudaMemcpyDeviceToDevice), cudaErrorInvalidValue);
  FAILS(cudaMemcpy(host, host + 1, 4, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
  FAILS(cudaFree(host), cudaErrorInvalidValue);
  FAILS(cudaFreeHost(data), cudaErrorInvalidValue);
  FAILS(cudaMalloc(static_cast<void **>(nullptr), 4), cudaErrorInvalidValue);
  OK(cudaFree(data));
  OK(cudaMalloc(&data, 0));
  EXPECT(data == nullptr);

  std::vector<int> many = numbers(2500001);
  data = upload(many);
  EXPECT(download(data, many.size()) == many);
  // Small writes may return early, so their source is reused at once.
  for (int count : {1, 3000, 16384, 16385, 262144}) {
    std::vector<int> piece;
    for (int at = 0; at < 9 * count; at += count) {
      piece = numbers(count, at + count);
      OK(cudaMemcpy(data + at, piece.data(), count * sizeof(int), cudaMemcpyHostToDevice));
    }
    EXPECT(download(data + 8 * size_t(count), count) == piece);
    EXPECT(download(data, 9 * size_t(count)) == numbers(9 * count, count));
  }
  OK(cudaFree(data));
}

inline void pitchedMemory() {
  int *image = nullptr;
  size_t pitch = 0;
  std::vector<int> tile = numbers(12), back(12);
  OK(cudaMallocPitch(&image, &pitch, 32, 3));
  EXPECT(pitch == 512);
  OK(cudaMemset2D(image, pitch, 0, 32, 3));
  OK(cudaMemcpy2D(image + 125, pitch, tile.data(), 16, 12, 3, cudaMemcpyHostToDevice));
  OK(cudaMemcpy2D(image + 1, pitch, image + 125, pitch, 8, 3, cudaMemcpyDeviceToDevice));
  OK(cudaMemset2D(image + 128 + 2, pitch, 0xff, 8, 2));
  OK(cudaMemcpy2D(back.data(), 16, image, pitch, 16, 3, cudaMemcpyDeviceToHost));
  EXPECT(back == std::vector{0, 0, 1, 0, 0, 4, -1, -1, 0, 8, -1, -1});
  FAILS(cudaMemcpy2D(image, 8, tile.data(), 16, 16, 2, cudaMemcpyHostToDevice),
        cudaErrorInvalidPitchValue);
  FAILS(cudaMemcpy2D(image, 8, tile.data(), 16, 16, 1, cudaMemcpyHostToDevice),
        cudaErrorInvalidValue);
  FAILS(cudaMemcpy2D(image, pitch, tile.data(), 4, 4, 4, cudaMemcpyHostToDevice),
        cudaErrorInvalidValue);
  FAILS(cudaMemset2D(image, 8, 0, 16, 2), cudaErrorInvalidValue);
  OK(cudaFree(image));

  cudaArray_t array = nullptr;
  cudaChannelFormatDesc format = cudaCreateChannelDesc<int>(),
                        three = cudaCreateChannelDesc(8, 8, 8, 0, cudaChannelFormatKindSigned);
  FAILS(cudaMallocArray(&array, &three, 4, 4), cudaErrorInvalidChannelDescriptor);
  FAILS(cudaMalloc3DArray(&array, &format, {4, 3, 6}, cudaArrayCubemap), cudaErrorInvalidValue);
  OK(cudaMalloc3DArray(&array, &format, {4, 3, 3}));
  cudaMemcpy3DParms in = {}, out = {};
  in.srcPtr = make_cudaPitchedPtr(tile.data(), 12, 3, 2);
  in.dstArray = out.srcArray = array;
  in.dstPos = {1, 1, 1};
  in.extent = {3, 2, 2};
  in.kind = cudaMemcpyHostToDevice;
  OK(cudaMemcpy3D(&in));
  out.srcPos = {2, 1, 1};
  out.dstPtr = make_cudaPitchedPtr(back.data(), 8, 2, 2);
  out.extent = {2, 2, 2};
  out.kind = cudaMemcpyDeviceToHost;
  OK(cudaMemcpy3D(&out));
  back.resize(8);
  EXPECT(back == std::vector{1, 2, 4, 5, 7, 8, 10, 11});
  in.dstPos.x = 2;
  FAILS(cudaMemcpy3D(&in), cudaErrorInvalidValue);
  OK(cudaFreeArray(array));
}

inline cudaMemoryType typeOf(const void *pointer) {
  cudaPointerAttributes attributes = {};
  OK(cudaPointerGetAttributes(&attributes, pointer));
  return attributes.type;
}

/// Kernels, copies and the host take turns with eight numbers.
inline void takeTurns(int *host, int *onDevice) {
  std::memcpy(host, numbers(8).data(), 32);
  OK(run(nullptr, affine, onDevice, 2, 0));
  EXPECT(download(onDevice) == numbers(8, 0, 2));
  EXPECT(host[7] == 14);
  host[7] = 100;
  OK(run(nullptr, affine, onDevice, 1, 1));
  OK(cudaMemcpyAsync(onDevice, numbers(2, 50).data(), 8, cudaMemcpyDefault));
  OK(run(nullptr, affine, onDevice, 1, 1));
  if (hasRealAddresses())
    OK(run(nullptr, follow, Indirect{onDevice, 10}));
  else
    OK(run(nullptr, affine, onDevice, 1, 10));
  OK(cudaLaunchHostFunc(nullptr, [](void *first) { *static_cast<int *>(first) *= 2; }, host));
  OK(cudaDeviceSynchronize());
  EXPECT(host[0] == 122 && host[2] == 16 && host[7] == 112);
  OK(cudaMemset(onDevice + 1, 0, 4));
  OK(cudaDeviceSynchronize());
  EXPECT(host[1] == 0);
}

inline void hostMemory() {
  int *pinned = nullptr, *managed = nullptr, *mapped = nullptr;
  OK(cudaHostAlloc(&pinned, 32, cudaHostAllocMapped));
  OK(cudaHostGetDevicePointer(&mapped, pinned, 0));
  takeTurns(pinned, mapped);
  OK(cudaMallocManaged(&managed, 32));
  takeTurns(managed, managed);
  OK(cudaMemPrefetchAsync(managed, 32, cudaMemLocation{cudaMemLocationTypeDevice, 0}, 0));
  std::vector<int> own(8);
  FAILS(cudaHostGetDevicePointer(&mapped, own.data(), 0), cudaErrorInvalidValue);
  FAILS(cudaHostUnregister(own.data()), cudaErrorHostMemoryNotRegistered);
  OK(cudaHostRegister(own.data(), 32, cudaHostRegisterMapped));
  FAILS(cudaHostRegister(own.data(), 32, 0), cudaErrorHostMemoryAlreadyRegistered);
  OK(cudaHostGetDevicePointer(&mapped, own.data(), 0));
  takeTurns(own.data(), mapped);

  int *data = upload(own);
  EXPECT(typeOf(pinned + 1) == cudaMemoryTypeHost && typeOf(own.data()) == cudaMemoryTypeHost);
  EXPECT(typeOf(managed) == cudaMemoryTypeManaged && typeOf(data + 1) == cudaMemoryTypeDevice);
  EXPECT(typeOf(&failures) == cudaMemoryTypeUnregistered);
  FAILS(cudaFree(pinned), cudaErrorInvalidValue);
  OK(cudaHostUnregister(own.data()));
  OK(cudaFreeHost(pinned));
  OK(cudaFree(managed));
  OK(cudaFree(data));
}

/// The host uses one half of an allocation while a kernel may still be using the other.
inline void managedHalves() {
  int *managed = nullptr;
  OK(cudaMallocManaged(&managed, 16 * sizeof(int)));
  std::memcpy(managed, numbers(16).data(), 16 * sizeof(int));
  OK(run(nullptr, affine, managed, 2, 0));
  managed[8] = 500;
  OK(run(nullptr, affine, managed, 2, 0));
  OK(cudaGetDeviceCount(managed + 9));
  OK(run(nullptr, affine, managed + 8, 1, 1000));
  OK(cudaDeviceSynchronize());
  EXPECT(managed[7] == 28 && managed[8] == 1500 && managed[9] < 1009);
  OK(cudaFree(managed));
}

inline void variables() {
  int value = 7, *address = nullptr;
  OK(cudaLaunchKernel(count, 1, 1, nullptr));
  OK(cudaDeviceSynchronize());
  EXPECT(tally == 45);
  tally = 100;
  OK(cudaMemcpyToSymbol(calls, &value, sizeof value));
  OK(cudaLaunchKernel(count, 1, 1, nullptr));
  OK(cudaMemcpyFromSymbol(&value, tally, sizeof value));
  OK(cudaGetSymbolAddress(reinterpret_cast<void **>(&address), calls));
  EXPECT(value == 107 && download(address, 1)[0] == 8);
  FAILS(cudaMemcpyToSymbol(value, &value, 4), cudaErrorInvalidSymbol);
  FAILS(cudaMemcpyToSymbol(calls, &value, 4, 2), cudaErrorInvalidValue);
  FAILS(cudaMemcpyToSymbol(calls, &value, 4, 0, cudaMemcpyDeviceToHost),
        cudaErrorInvalidMemcpyDirection);
  FAILS(cudaFree(address), cudaErrorInvalidValue);
}

inline void pools() {
  cudaStream_t stream = newStream();
  cudaMemPool_t pool = nullptr;
  int *data = nullptr;
  uint64_t used = 0;
  std::vector<int> host(8);
  OK(cudaDeviceGetDefaultMemPool(&pool, 0));
  OK(cudaMallocAsync(&data, 32, stream));
  OK(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &used));
  EXPECT(used == 32);
  OK(cudaMemsetAsync(data, 0, 32, stream));
  OK(run(stream, affine, data, 1, 3));
  OK(cudaMemcpyAsync(host.data(), data, 32, cudaMemcpyDeviceToHost, stream));
  OK(cudaFreeAsync(data, stream));
  OK(cudaStreamSynchronize(stream));
  OK(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &used));
  EXPECT(used == 0 && host == numbers(8, 3, 0));
  FAILS(cudaMemPoolDestroy(pool), cudaErrorInvalidValue);
  OK(cudaStreamDestroy(stream));
}
