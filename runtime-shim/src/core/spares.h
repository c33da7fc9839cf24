// Freed buffers whose addresses are known. Using one again saves asking a kernel for its address.
#pragma once

#include "device.h"

namespace cuport::shim {

struct AddressedBuffer {
  Owned<cl_mem> buffer;
  char *address = nullptr;
};

/// A spare of this size, or else a new one.
AddressedBuffer takeBuffer(Device &device, size_t size);
/// No queued work may still need it.
void spareBuffer(Device &device, size_t size, AddressedBuffer buffer);

} // namespace cuport::shim
