// Lists the devices, and checks that each runs a block as large as it says that it can.
#include "device_query.helpers.cl"

__kernel void reportBlockSize(__global int *size) {
  if ((uint)get_local_id(0) == (uint)get_local_size(0) - 1)
    *size = get_local_id(0) + 1;
}
