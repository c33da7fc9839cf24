// What the host code of every port can use: buffers, launches, events and errors.
#pragma once

#include "buffers.h"

// Programs that were CUDA take these for granted.
#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <new>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <type_traits>
#include <utility>

/// Marks a variable whose real copy is on the device.
#define CUPORT_VARIABLE

namespace cuport {

using Status = cudaError_t;
constexpr Status success = cudaSuccess, notReady = cudaErrorNotReady,
                 invalidValue = cudaErrorInvalidValue, outOfMemory = cudaErrorMemoryAllocation,
                 deviceNotFound = cudaErrorNoDevice;
/// The last failure of this thread's calls, launches included. The first also clears it.
Status getError();
Status peekError();
const char *errorName(Status status);
const char *errorString(Status status);

using CopyKind = cudaMemcpyKind;
constexpr CopyKind hostToHost = cudaMemcpyHostToHost, hostToDevice = cudaMemcpyHostToDevice,
                   deviceToHost = cudaMemcpyDeviceToHost, deviceToDevice = cudaMemcpyDeviceToDevice,
                   anyToAny = cudaMemcpyDefault;

/// Null is the default queue.
using Queue = cudaStream_t;
using Event = cudaEvent_t;
constexpr unsigned eventDefault = 0, eventBlocking = 1, eventUntimed = 2;
Status createEvent(Event *event, unsigned flags = eventDefault);
Status releaseEvent(Event event);
/// The event then stands for the work that the queue has so far.
Status enqueueMarker(Event event, Queue queue = nullptr);
Status waitForEvent(Event event);
Status queryEvent(Event event);
Status elapsedTime(float *milliseconds, Event start, Event end);

using Size = dim3;

/// Where a kernel runs: `{groups, groupSize}`, then the bytes behind its `__local` parameter and a
/// queue, if it needs them. OpenCL's global size is `groups` times `groupSize`.
struct Range {
  /// Lets an `int` stand between the braces.
  struct Bytes {
    Bytes(size_t count) : count(count) {}
    size_t count;
  };
  Range(Size groups, Size groupSize, Bytes local = 0, Queue queue = nullptr,
        const char *file = __builtin_FILE(), int line = __builtin_LINE())
      : groups(groups), groupSize(groupSize), localBytes(local.count), queue(queue), file(file),
        line(line) {}

  Size groups, groupSize;
  size_t localBytes;
  Queue queue;
  const char *file;
  int line;
};

/// A struct that host and kernels each define for themselves.
template <size_t Bytes, size_t Alignment> struct alignas(Alignment) Object {
  char bytes[Bytes];
};

/// Whether the host's type `H` is what a kernel calls `K`.
template <class K, class H, class = void> struct IsAlike : std::is_same<K, H> {};
template <class H> struct IsAlike<void, H> : std::true_type {};
template <class K, class H, size_t N> struct IsAlike<K[], H[N]> : IsAlike<K, H> {};
template <size_t Bytes, size_t Alignment, class H>
struct IsAlike<Object<Bytes, Alignment>, H>
    : std::integral_constant<bool, sizeof(H) == Bytes && !std::is_scalar<H>::value> {};
template <class K, class H>
struct IsAlike<K, H, std::enable_if_t<std::is_integral<K>::value && std::is_scalar<H>::value>>
    : std::integral_constant<bool, sizeof(K) == sizeof(H) && !std::is_floating_point<H>::value> {};

/// A launcher's parameter for a `__global T *`.
template <class T> struct Buffer {
  Buffer(decltype(nullptr)) {}
  template <class H, std::enable_if_t<IsAlike<std::remove_cv_t<T>, std::remove_cv_t<H>>::value &&
                                          (std::is_const<T>::value || !std::is_const<H>::value),
                                      int> = 0>
  Buffer(H *pointer) : value(pointer) {}

  const volatile void *value = nullptr;
};

/// A launcher's parameter for a `T` passed by value. Numbers convert as in any call.
template <class T, bool = std::is_arithmetic<T>::value> struct Value {
  template <class H,
            std::enable_if_t<std::is_arithmetic<H>::value || std::is_enum<H>::value, int> = 0>
  Value(H number) : value(static_cast<T>(number)) {}

  T value;
};
template <class T> struct Value<T, false> {
  template <class H, std::enable_if_t<IsAlike<T, H>::value, int> = 0> Value(const H &object) {
    memcpy(value, &reinterpret_cast<const char &>(object), sizeof value);
  }

  char value[sizeof(T)];
};

} // namespace cuport
