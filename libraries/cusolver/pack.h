// Matrices whose addresses are listed on the device, where only a kernel can follow them in time.
#pragma once

#include "host_call.h"

namespace cuport::solver {

void copyListed(cudaStream_t stream, const Operand &operand, void *packed, Operand::Use direction);

template <class T> Typed<T> listed(Typed<T> operand, int count) {
  operand.copyListed = copyListed;
  return operand.batched(count, 0);
}

} // namespace cuport::solver
