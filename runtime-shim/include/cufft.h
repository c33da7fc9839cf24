// cuFFT: discrete Fourier transforms of one to three dimensions, unscaled.
#pragma once
#define _CUFFT_H_

#include <cuComplex.h>

#define CUFFTAPI
#define CUFFT_VER_MAJOR 12
#define CUFFT_VER_MINOR 0
#define CUFFT_VER_PATCH 0
#define CUFFT_VER_BUILD 0
#define CUFFT_VERSION (CUFFT_VER_MAJOR * 1000 + CUFFT_VER_MINOR * 100 + CUFFT_VER_PATCH)

#define CUFFT_FORWARD (-1)
#define CUFFT_INVERSE 1
#define CUFFT_PLAN_NULL (-1)

typedef enum cufftResult_t {
  CUFFT_SUCCESS,
  CUFFT_INVALID_PLAN,
  CUFFT_ALLOC_FAILED,
  CUFFT_INVALID_TYPE,
  CUFFT_INVALID_VALUE,
  CUFFT_INTERNAL_ERROR,
  CUFFT_EXEC_FAILED,
  CUFFT_SETUP_FAILED,
  CUFFT_INVALID_SIZE,
  CUFFT_UNALIGNED_DATA,
  CUFFT_INCOMPLETE_PARAMETER_LIST,
  CUFFT_INVALID_DEVICE,
  CUFFT_PARSE_ERROR,
  CUFFT_NO_WORKSPACE,
  CUFFT_NOT_IMPLEMENTED,
  CUFFT_LICENSE_ERROR,
  CUFFT_NOT_SUPPORTED,
  CUFFT_MISSING_DEPENDENCY,
  CUFFT_NVRTC_FAILURE,
  CUFFT_NVJITLINK_FAILURE,
  CUFFT_NVSHMEM_FAILURE
} cufftResult;

typedef enum cufftType_t {
  CUFFT_C2C = 0x29,
  CUFFT_R2C = 0x2a,
  CUFFT_C2R = 0x2c,
  CUFFT_Z2Z = 0x69,
  CUFFT_D2Z = 0x6a,
  CUFFT_Z2D = 0x6c
} cufftType;

typedef int cufftHandle;
typedef float cufftReal;
typedef double cufftDoubleReal;
typedef cuComplex cufftComplex;
typedef cuDoubleComplex cufftDoubleComplex;

CUPORT_BEGIN_C

cufftResult cufftGetVersion(int *__version);
cufftResult cufftGetProperty(libraryPropertyType __type, int *__value);

cufftResult cufftCreate(cufftHandle *__plan);
cufftResult cufftDestroy(cufftHandle __plan);
cufftResult cufftSetStream(cufftHandle __plan, cudaStream_t __stream);
cufftResult cufftSetAutoAllocation(cufftHandle __plan, int __allocates);
cufftResult cufftSetWorkArea(cufftHandle __plan, void *__area);
cufftResult cufftGetSize(cufftHandle __plan, size_t *__workBytes);

#define CUPORT_FFT_1D int __nx, cufftType __type, int __batch
#define CUPORT_FFT_2D int __nx, int __ny, cufftType type
#define CUPORT_FFT_3D int __nx, int __ny, int __nz, cufftType type
#define CUPORT_FFT_MANY(Int)                                                                       \
  int rank, Int *__n, Int *__inembed, Int __istride, Int __idist, Int *__onembed, Int __ostride,   \
      Int __odist, cufftType type, Int __batch

cufftResult cufftPlan1d(cufftHandle *__plan, CUPORT_FFT_1D);
cufftResult cufftPlan2d(cufftHandle *__plan, CUPORT_FFT_2D);
cufftResult cufftPlan3d(cufftHandle *__plan, CUPORT_FFT_3D);
cufftResult cufftPlanMany(cufftHandle *__plan, CUPORT_FFT_MANY(int));

cufftResult cufftMakePlan1d(cufftHandle __plan, CUPORT_FFT_1D, size_t *__workBytes);
cufftResult cufftMakePlan2d(cufftHandle __plan, CUPORT_FFT_2D, size_t *__workBytes);
cufftResult cufftMakePlan3d(cufftHandle __plan, CUPORT_FFT_3D, size_t *__workBytes);
cufftResult cufftMakePlanMany(cufftHandle __plan, CUPORT_FFT_MANY(int), size_t *__workBytes);
cufftResult cufftMakePlanMany64(cufftHandle __plan, CUPORT_FFT_MANY(long long),
                                size_t *__workBytes);

cufftResult cufftGetSize1d(cufftHandle __plan, CUPORT_FFT_1D, size_t *__workBytes);
cufftResult cufftGetSize2d(cufftHandle __plan, CUPORT_FFT_2D, size_t *__workBytes);
cufftResult cufftGetSize3d(cufftHandle __plan, CUPORT_FFT_3D, size_t *__workBytes);
cufftResult cufftGetSizeMany(cufftHandle __plan, CUPORT_FFT_MANY(int), size_t *__workBytes);
cufftResult cufftGetSizeMany64(cufftHandle __plan, CUPORT_FFT_MANY(long long), size_t *__workBytes);

cufftResult cufftEstimate1d(CUPORT_FFT_1D, size_t *__workBytes);
cufftResult cufftEstimate2d(CUPORT_FFT_2D, size_t *__workBytes);
cufftResult cufftEstimate3d(CUPORT_FFT_3D, size_t *__workBytes);
cufftResult cufftEstimateMany(CUPORT_FFT_MANY(int), size_t *__workBytes);

cufftResult cufftExecC2C(cufftHandle __plan, cufftComplex *__input, cufftComplex *__output,
                         int __direction);
cufftResult cufftExecR2C(cufftHandle __plan, cufftReal *__input, cufftComplex *__output);
cufftResult cufftExecC2R(cufftHandle __plan, cufftComplex *__input, cufftReal *__output);
cufftResult cufftExecZ2Z(cufftHandle __plan, cufftDoubleComplex *__input,
                         cufftDoubleComplex *__output, int __direction);
cufftResult cufftExecD2Z(cufftHandle __plan, cufftDoubleReal *__input,
                         cufftDoubleComplex *__output);
cufftResult cufftExecZ2D(cufftHandle __plan, cufftDoubleComplex *__input,
                         cufftDoubleReal *__output);

CUPORT_END_C
