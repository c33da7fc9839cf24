// A port's library kernels are built together, so NVIDIA's assembler must take every one. It fails
// on the radix sort unless that has the aligned barrier.
// RUN: rm -rf %t && %cuport translate %s -o %t && cd %t
// RUN: grep -q '^ *cuport_syncthreads_aligned(' ported_sort.library.cl
// RUN: not grep '^__kernel.*_direct' ported_sort.library.cl
// RUN: %if nvvm %{ %python %root/test/drivers/Inputs/gates.py --nvvm ported_sort.library.cl \
// RUN:   '-cl-std=CL1.2 -w -DCUPORT_PTX=90' sort.ptx && ptxas -arch=sm_90 sort.ptx %}
#include <thrust/device_vector.h>
#include <thrust/sort.h>

int main() {
  thrust::device_vector<int> keys(100000);
  thrust::sort(keys.begin(), keys.end());
}
