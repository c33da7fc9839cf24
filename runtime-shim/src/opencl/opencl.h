// OpenCL calls that are traced and checked, and objects that release themselves.
#pragma once

#include "../os/error.h"

#define CL_TARGET_OPENCL_VERSION 200
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

/// Calls OpenCL and returns its status.
#define CL_TRY(function, ...) ::cuport::shim::traced(#function, function(__VA_ARGS__))
/// Calls OpenCL, and fails the runtime call if it fails.
#define CL(function, ...) ::cuport::shim::check(#function, CL_TRY(function, __VA_ARGS__))
/// The same, for a function that returns an object and has its status as the last parameter.
#define CL_CREATE(function, ...)                                                                   \
  ::cuport::shim::created(#function, [&](cl_int *status) { return function(__VA_ARGS__, status); })

namespace cuport::shim {

void trace(const char *function, cl_int status);
std::string describeFailure(const char *function, cl_int status);
[[noreturn]] void failOpenCL(const char *function, cl_int status);

inline cl_int traced(const char *function, cl_int status) {
  if (tracing())
    trace(function, status);
  return status;
}

inline void check(const char *function, cl_int status) {
  if (status != CL_SUCCESS)
    failOpenCL(function, status);
}

template <class Create> auto created(const char *function, Create create) {
  cl_int status = CL_SUCCESS;
  auto object = create(&status);
  check(function, traced(function, status));
  return object;
}

/// A failure here can only leak, so it is traced and otherwise ignored.
struct Release {
  void operator()(cl_context object) const { CL_TRY(clReleaseContext, object); }
  void operator()(cl_command_queue object) const { CL_TRY(clReleaseCommandQueue, object); }
  void operator()(cl_mem object) const { CL_TRY(clReleaseMemObject, object); }
  void operator()(cl_program object) const { CL_TRY(clReleaseProgram, object); }
  void operator()(cl_kernel object) const { CL_TRY(clReleaseKernel, object); }
  void operator()(cl_event object) const { CL_TRY(clReleaseEvent, object); }
};

template <class Object> using Owned = std::unique_ptr<std::remove_pointer_t<Object>, Release>;

/// A point in a queue.
using Marker = std::shared_ptr<std::remove_pointer_t<cl_event>>;
inline Marker own(cl_event event) { return {event, Release()}; }

/// Answers from a clGet...Info function. `keys` are its arguments up to the parameter's name.
template <class T, class Getter, class... Keys> T ask(const char *name, Getter get, Keys... keys) {
  T value{};
  // NOLINTNEXTLINE(bugprone-sizeof-expression, bugprone-multi-level-implicit-pointer-conversion)
  check(name, get(keys..., sizeof(T), &value, nullptr));
  return value;
}

template <class T, class Getter, class... Keys>
std::vector<T> askList(const char *name, Getter get, Keys... keys) {
  size_t size = 0;
  check(name, get(keys..., 0, nullptr, &size));
  std::vector<T> values(size / sizeof(T));
  if (size)
    check(name, get(keys..., size, values.data(), nullptr));
  return values;
}

template <class Getter, class... Keys>
std::string askText(const char *name, Getter get, Keys... keys) {
  std::vector<char> text = askList<char>(name, get, keys...);
  text.push_back('\0');
  return text.data();
}

#define CL_INFO(Type, function, ...) ::cuport::shim::ask<Type>(#function, function, __VA_ARGS__)
#define CL_LIST(Type, function, ...) ::cuport::shim::askList<Type>(#function, function, __VA_ARGS__)
#define CL_TEXT(function, ...) ::cuport::shim::askText(#function, function, __VA_ARGS__)

constexpr bool productFits(size_t a, size_t b) { return !b || a <= SIZE_MAX / b; }
constexpr size_t roundUp(size_t value, size_t step) { return (value + step - 1) / step * step; }

} // namespace cuport::shim
