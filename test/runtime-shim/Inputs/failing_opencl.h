// Included before the shim's sources: makes the OpenCL call that the test chooses fail.
#pragma once

#define CL_TARGET_OPENCL_VERSION 200
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>

#include <atomic>
#include <tuple>
#include <type_traits>

/// The call that takes this to zero fails.
extern std::atomic<int> callsBeforeFault;

template <auto function> struct Failing;
template <class Result, class... Parameters, Result (*function)(Parameters...)>
struct Failing<function> {
  static Result call(Parameters... arguments) {
    if (--callsBeforeFault != 0)
      return function(arguments...);
    if constexpr (std::is_same_v<Result, cl_int>) {
      return CL_OUT_OF_RESOURCES;
    } else {
      auto last = std::get<sizeof...(Parameters) - 1>(std::tuple(arguments...));
      if constexpr (std::is_same_v<decltype(last), cl_int *>)
        *last = CL_OUT_OF_RESOURCES;
      return nullptr;
    }
  }
};
