// What the kernels of vector_add_double.cl need beyond OpenCL C, and what keeps drivers from their faults.

#ifndef cl_khr_fp64
#error "These kernels compute in double precision, which this device lacks."
#endif
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#if defined(CUPORT_POCL) && CUPORT_POCL < 7
// This PoCL lets LLVM split a loop at its own barrier.
void cuport_barrier(void) __asm__("pocl.barrier") __attribute__((convergent, noduplicate));
#undef barrier
#define barrier(flags) cuport_barrier()
#endif
