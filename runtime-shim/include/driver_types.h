// The types that every part of the runtime API shares.
#pragma once
#define __DRIVER_TYPES_H__

#include "vector_types.h"

#include <limits.h>
#include <stddef.h>

// In C++ any int is a valid value, as programs that pass a wrong one expect an error code.
#ifdef __cplusplus
#define CUPORT_ENUM(name) enum name : int
#else
#define CUPORT_ENUM(name) enum name
#endif

typedef CUPORT_ENUM(cudaError){
#define CUPORT_ERROR(name, code, text) name = (code),
#include "cuport/api/errors.def"
#undef CUPORT_ERROR
} cudaError_t;

typedef struct CUstream_st *cudaStream_t;
typedef struct CUevent_st *cudaEvent_t;
typedef void (*cudaHostFn_t)(void *__data);

#define cudaStreamLegacy ((cudaStream_t)1)
#define cudaStreamPerThread ((cudaStream_t)2)
#define cudaCpuDeviceId (-1)
#define cudaInvalidDeviceId (-2)

typedef CUPORT_ENUM(cudaMemcpyKind){
    cudaMemcpyHostToHost,     cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost,
    cudaMemcpyDeviceToDevice, cudaMemcpyDefault,
} cudaMemcpyKind;

#ifndef CUPORT_SMALL_SHIM
enum cudaRoundMode { cudaRoundNearest, cudaRoundZero, cudaRoundPosInf, cudaRoundMinInf };

typedef enum cudaMemLocationType {
  cudaMemLocationTypeInvalid,
  cudaMemLocationTypeDevice,
  cudaMemLocationTypeHost,
  cudaMemLocationTypeHostNuma,
  cudaMemLocationTypeHostNumaCurrent
} cudaMemLocationType;

typedef struct cudaMemLocation {
  cudaMemLocationType type;
  int id;
} cudaMemLocation;
#endif // CUPORT_SMALL_SHIM
