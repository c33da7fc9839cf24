// cuFFT's plans by element type. Several GPUs in one plan, and callbacks, are not implemented.
#pragma once

#include "cufft.h"

#define CUPORT_FFT_TYPED                                                                           \
  int rank, long long *__n, long long *__inembed, long long __istride, long long __idist,          \
      cudaDataType __inputType, long long *__onembed, long long __ostride, long long __odist,      \
      cudaDataType __outputType, long long __batch, size_t *__workBytes,                           \
      cudaDataType __executionType

CUPORT_BEGIN_C

cufftResult cufftXtMakePlanMany(cufftHandle __plan, CUPORT_FFT_TYPED);
cufftResult cufftXtGetSizeMany(cufftHandle __plan, CUPORT_FFT_TYPED);
cufftResult cufftXtExec(cufftHandle __plan, void *__input, void *__output, int __direction);

CUPORT_END_C
