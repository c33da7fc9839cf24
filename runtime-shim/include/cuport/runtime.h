// What the full shim adds to <cuport/port.h>: queues, other kinds of memory, the variables of
// kernels, and devices. Each is the call of the CUDA runtime that it names.
#pragma once

#include "api/devices.h"
#include "api/host_memory.h"
#include "api/pitched.h"
#include "api/streams.h"
#include "api/symbols.h"
#include "port.h"

#include "api/core.h"

namespace cuport {

/// A queue takes turns with the default queue, unless it is independent.
constexpr unsigned queueDefault = cudaStreamDefault, queueIndependent = cudaStreamNonBlocking;
inline Status createQueue(Queue *queue, unsigned flags = queueDefault) {
  return cudaStreamCreateWithFlags(queue, flags);
}
inline Status releaseQueue(Queue queue) { return cudaStreamDestroy(queue); }
inline Status finishQueue(Queue queue) { return cudaStreamSynchronize(queue); }
inline Status queryQueue(Queue queue) { return cudaStreamQuery(queue); }
inline Status enqueueBarrier(Queue queue, Event awaited, unsigned flags = 0) {
  return cudaStreamWaitEvent(queue, awaited, flags);
}

inline Status enqueueCopy(void *to, const void *from, size_t size, CopyKind kind,
                          Queue queue = nullptr) {
  return cudaMemcpyAsync(to, from, size, kind, queue);
}
inline Status enqueueWriteBuffer(void *to, const void *from, size_t size, Queue queue = nullptr) {
  return enqueueCopy(to, from, size, hostToDevice, queue);
}
inline Status enqueueReadBuffer(void *to, const void *from, size_t size, Queue queue = nullptr) {
  return enqueueCopy(to, from, size, deviceToHost, queue);
}
inline Status enqueueCopyBuffer(void *to, const void *from, size_t size, Queue queue = nullptr) {
  return enqueueCopy(to, from, size, deviceToDevice, queue);
}
inline Status enqueueFillBuffer(void *pointer, int byte, size_t size, Queue queue = nullptr) {
  return cudaMemsetAsync(pointer, byte, size, queue);
}

/// Host memory that the device copies quickly, and memory that both sides use.
constexpr unsigned hostBufferDefault = cudaHostAllocDefault;
template <class T>
Status createHostBuffer(T **pointer, size_t size, unsigned flags = hostBufferDefault) {
  return cudaHostAlloc((void **)pointer, size, flags);
}
inline Status releaseHostBuffer(void *pointer) { return cudaFreeHost(pointer); }
template <class T>
Status createSharedBuffer(T **pointer, size_t size, unsigned flags = cudaMemAttachGlobal) {
  return cudaMallocManaged((void **)pointer, size, flags);
}

/// Rows of `width` bytes, which start `pitch` bytes apart.
template <class T>
Status createBufferRect(T **pointer, size_t *pitch, size_t width, size_t height) {
  return cudaMallocPitch((void **)pointer, pitch, width, height);
}
inline Status copyRect(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width,
                       size_t height, CopyKind kind) {
  return cudaMemcpy2D(to, toPitch, from, fromPitch, width, height, kind);
}

/// `variable` is one marked CUPORT_VARIABLE.
template <class T>
Status writeVariable(const T &variable, const void *from, size_t size, size_t offset = 0,
                     CopyKind kind = hostToDevice) {
  return cudaMemcpyToSymbol(variable, from, size, offset, kind);
}
template <class T>
Status readVariable(void *to, const T &variable, size_t size, size_t offset = 0,
                    CopyKind kind = deviceToHost) {
  return cudaMemcpyFromSymbol(to, variable, size, offset, kind);
}
template <class T>
Status enqueueWriteVariable(const T &variable, const void *from, size_t size, size_t offset = 0,
                            CopyKind kind = hostToDevice, Queue queue = nullptr) {
  return cudaMemcpyToSymbolAsync(variable, from, size, offset, kind, queue);
}
template <class T>
Status enqueueReadVariable(void *to, const T &variable, size_t size, size_t offset = 0,
                           CopyKind kind = deviceToHost, Queue queue = nullptr) {
  return cudaMemcpyFromSymbolAsync(to, variable, size, offset, kind, queue);
}
template <class T> Status getVariableBuffer(void **pointer, const T &variable) {
  return cudaGetSymbolAddress(pointer, variable);
}
template <class T> Status getVariableSize(size_t *size, const T &variable) {
  return cudaGetSymbolSize(size, variable);
}

using DeviceInfo = cudaDeviceProp;
using DeviceValue = cudaDeviceAttr;
#define CUPORT_ATTRIBUTE(name, number, field)                                                      \
  constexpr DeviceValue device##name = cudaDevAttr##name;
#include "api/attributes.def"
#undef CUPORT_ATTRIBUTE
inline Status getDeviceCount(int *count) { return cudaGetDeviceCount(count); }
inline Status getDevice(int *device) { return cudaGetDevice(device); }
inline Status setDevice(int device) { return cudaSetDevice(device); }
inline Status resetDevice() { return cudaDeviceReset(); }
inline Status getDeviceInfo(DeviceInfo *info, int device) {
  return cudaGetDeviceProperties(info, device);
}
inline Status getDeviceValue(int *value, DeviceValue which, int device) {
  return cudaDeviceGetAttribute(value, which, device);
}
inline Status getMemoryInfo(size_t *available, size_t *total) {
  return cudaMemGetInfo(available, total);
}

} // namespace cuport
