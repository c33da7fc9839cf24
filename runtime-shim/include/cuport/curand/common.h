// What cuRAND's generators share.
#pragma once

#include <cuda_runtime.h>

#include <math.h>
#include <string.h>

#define CUPORT_RANDOM __host__ __device__ __forceinline__

// Normals come in pairs, and the second waits here. The double is kept as its bits, so that a
// device without doubles can hold a state.
#define CUPORT_SPARE_NORMALS                                                                       \
  int boxmuller_flag, boxmuller_flag_double;                                                       \
  float boxmuller_extra;                                                                           \
  unsigned long long __spareDoubleBits

namespace cuport {

template <class _State> CUPORT_RANDOM void __clearSpares(_State *__state) {
  __state->boxmuller_flag = __state->boxmuller_flag_double = 0;
  __state->boxmuller_extra = 0;
  __state->__spareDoubleBits = 0;
}

} // namespace cuport
