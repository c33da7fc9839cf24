// Streams, events and host callbacks.
#pragma once

#include "../attributes.h"

#define cudaStreamDefault 0
#define cudaStreamNonBlocking 1
#define cudaEventDefault 0
#define cudaEventBlockingSync 1
#define cudaEventDisableTiming 2
#define cudaEventInterprocess 4
#define cudaEventRecordDefault 0
#define cudaEventRecordExternal 1
#define cudaEventWaitDefault 0
#define cudaEventWaitExternal 1

typedef void (*cudaStreamCallback_t)(cudaStream_t __stream, cudaError_t __status, void *__data);

CUPORT_BEGIN_C
cudaError_t cudaStreamCreate(cudaStream_t *__stream);
cudaError_t cudaStreamCreateWithFlags(cudaStream_t *__stream, unsigned __flags);
cudaError_t cudaStreamCreateWithPriority(cudaStream_t *__stream, unsigned __flags, int __priority);
cudaError_t cudaStreamDestroy(cudaStream_t __stream);
cudaError_t cudaStreamGetFlags(cudaStream_t __stream, unsigned *__flags);
cudaError_t cudaStreamGetPriority(cudaStream_t __stream, int *__priority);
cudaError_t cudaStreamGetDevice(cudaStream_t __stream, int *__device);
cudaError_t cudaStreamGetId(cudaStream_t __stream, unsigned long long *__id);
cudaError_t cudaStreamSetAttribute(cudaStream_t __stream, cudaStreamAttrID __which,
                                   const cudaStreamAttrValue *__value);
cudaError_t cudaStreamGetAttribute(cudaStream_t __stream, cudaStreamAttrID __which,
                                   cudaStreamAttrValue *__value);
cudaError_t cudaStreamCopyAttributes(cudaStream_t __to, cudaStream_t __from);
cudaError_t cudaDeviceGetStreamPriorityRange(int *__least, int *__greatest);
cudaError_t cudaStreamSynchronize(cudaStream_t __stream);
cudaError_t cudaStreamQuery(cudaStream_t __stream);
cudaError_t cudaStreamWaitEvent(cudaStream_t __stream, cudaEvent_t __event,
                                unsigned __flags CUPORT_DEFAULT(0));
cudaError_t cudaStreamAddCallback(cudaStream_t __stream, cudaStreamCallback_t __callback,
                                  void *__data, unsigned __flags);
cudaError_t cudaLaunchHostFunc(cudaStream_t __stream, cudaHostFn_t __function, void *__data);

cudaError_t cudaEventCreate(cudaEvent_t *__event);
cudaError_t cudaEventCreateWithFlags(cudaEvent_t *__event, unsigned __flags);
cudaError_t cudaEventDestroy(cudaEvent_t __event);
cudaError_t cudaEventRecord(cudaEvent_t __event, cudaStream_t __stream CUPORT_DEFAULT(nullptr));
cudaError_t cudaEventRecordWithFlags(cudaEvent_t __event,
                                     cudaStream_t __stream CUPORT_DEFAULT(nullptr),
                                     unsigned __flags CUPORT_DEFAULT(0));
cudaError_t cudaEventSynchronize(cudaEvent_t __event);
cudaError_t cudaEventQuery(cudaEvent_t __event);
cudaError_t cudaEventElapsedTime(float *__milliseconds, cudaEvent_t __start, cudaEvent_t __end);
CUPORT_END_C

#ifdef __cplusplus
inline cudaError_t cudaEventCreate(cudaEvent_t *__event, unsigned __flags) {
  return cudaEventCreateWithFlags(__event, __flags);
}
#endif
