// What the kernels of device_query.cl need beyond OpenCL C, and what keeps drivers from their faults.

#if defined(CUPORT_POCL) && CUPORT_POCL < 7
// This PoCL lets LLVM split a loop at its own barrier.
void cuport_barrier(void) __asm__("pocl.barrier") __attribute__((convergent, noduplicate));
#undef barrier
#define barrier(flags) cuport_barrier()
#endif
