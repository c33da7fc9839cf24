// How the host code of CCCL launches its kernels.
#pragma once
#pragma GCC system_header

#include <cuda_runtime.h>

namespace cuport {

/// Launches a kernel without calling its stub. Thrust shows the host an empty body for some.
template <class... Parameters> struct ByAddress {
  void (*kernel)(Parameters...);
  void operator()(const Parameters &...arguments) const {
    (launch<Parameters...>)(kernel, arguments...);
  }
};

template <class... Parameters> ByAddress<Parameters...> byAddress(void (*kernel)(Parameters...)) {
  return {kernel};
}

} // namespace cuport
