// The calls under the names that they have in a file built with `--default-stream per-thread`.
#include "../core/machine.h"

#include <cuda_runtime.h>

#define CUPORT_WRAP(declaration, call)                                                             \
  cudaError_t declaration {                                                                        \
    cuport::shim::PerThreadDefault forThisCall;                                                    \
    return call;                                                                                   \
  }
#define CUPORT_PER_THREAD(name, parameters, arguments)                                             \
  extern "C" CUPORT_WRAP(name##_ptsz parameters, name arguments)

// clang-format off
CUPORT_PER_THREAD(cudaMemcpy, (void *to, const void *from, size_t size, cudaMemcpyKind kind), (to, from, size, kind))
CUPORT_PER_THREAD(cudaMemcpyAsync, (void *to, const void *from, size_t size, cudaMemcpyKind kind, cudaStream_t stream), (to, from, size, kind, stream))
CUPORT_PER_THREAD(cudaMemcpyPeer, (void *to, int toDevice, const void *from, int fromDevice, size_t size), (to, toDevice, from, fromDevice, size))
CUPORT_PER_THREAD(cudaMemcpyPeerAsync, (void *to, int toDevice, const void *from, int fromDevice, size_t size, cudaStream_t stream), (to, toDevice, from, fromDevice, size, stream))
CUPORT_PER_THREAD(cudaMemset, (void *pointer, int byte, size_t size), (pointer, byte, size))
CUPORT_PER_THREAD(cudaMemsetAsync, (void *pointer, int byte, size_t size, cudaStream_t stream), (pointer, byte, size, stream))
CUPORT_PER_THREAD(cudaStreamBeginCapture, (cudaStream_t stream, cudaStreamCaptureMode mode), (stream, mode))
CUPORT_PER_THREAD(cudaStreamEndCapture, (cudaStream_t stream, cudaGraph_t *graph), (stream, graph))
CUPORT_PER_THREAD(cudaStreamIsCapturing, (cudaStream_t stream, cudaStreamCaptureStatus *status), (stream, status))
CUPORT_PER_THREAD(cudaStreamGetCaptureInfo, (cudaStream_t stream, cudaStreamCaptureStatus *status, unsigned long long *id, cudaGraph_t *graph, const cudaGraphNode_t **frontier, size_t *frontierCount), (stream, status, id, graph, frontier, frontierCount))
CUPORT_PER_THREAD(cudaGraphUpload, (cudaGraphExec_t ready, cudaStream_t stream), (ready, stream))
CUPORT_PER_THREAD(cudaGraphLaunch, (cudaGraphExec_t ready, cudaStream_t stream), (ready, stream))
CUPORT_PER_THREAD(cudaMemPrefetchAsync, (const void *pointer, size_t size, int device, cudaStream_t stream), (pointer, size, device, stream))
CUPORT_PER_THREAD(cudaStreamAttachMemAsync, (cudaStream_t stream, void *pointer, size_t size, unsigned flags), (stream, pointer, size, flags))
CUPORT_PER_THREAD(cudaLaunchKernelExC, (const cudaLaunchConfig_t *configuration, const void *kernel, void **arguments), (configuration, kernel, arguments))
CUPORT_PER_THREAD(cudaLaunchKernel, (const void *kernel, dim3 grid, dim3 block, void **arguments, size_t sharedBytes, cudaStream_t stream), (kernel, grid, block, arguments, sharedBytes, stream))
CUPORT_PER_THREAD(cudaLaunchCooperativeKernel, (const void *kernel, dim3 grid, dim3 block, void **arguments, size_t sharedBytes, cudaStream_t stream), (kernel, grid, block, arguments, sharedBytes, stream))
CUPORT_PER_THREAD(cudaMemcpy2D, (void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width, size_t height, cudaMemcpyKind kind), (to, toPitch, from, fromPitch, width, height, kind))
CUPORT_PER_THREAD(cudaMemcpy2DAsync, (void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width, size_t height, cudaMemcpyKind kind, cudaStream_t stream), (to, toPitch, from, fromPitch, width, height, kind, stream))
CUPORT_PER_THREAD(cudaMemcpy3D, (const cudaMemcpy3DParms *copy), (copy))
CUPORT_PER_THREAD(cudaMemcpy3DAsync, (const cudaMemcpy3DParms *copy, cudaStream_t stream), (copy, stream))
CUPORT_PER_THREAD(cudaMemset2D, (void *pointer, size_t pitch, int byte, size_t width, size_t height), (pointer, pitch, byte, width, height))
CUPORT_PER_THREAD(cudaMemset2DAsync, (void *pointer, size_t pitch, int byte, size_t width, size_t height, cudaStream_t stream), (pointer, pitch, byte, width, height, stream))
CUPORT_PER_THREAD(cudaMemset3D, (cudaPitchedPtr pointer, int byte, cudaExtent extent), (pointer, byte, extent))
CUPORT_PER_THREAD(cudaMemset3DAsync, (cudaPitchedPtr pointer, int byte, cudaExtent extent, cudaStream_t stream), (pointer, byte, extent, stream))
CUPORT_PER_THREAD(cudaMemcpyToArray, (cudaArray_t to, size_t x, size_t y, const void *from, size_t size, cudaMemcpyKind kind), (to, x, y, from, size, kind))
CUPORT_PER_THREAD(cudaMemcpyToArrayAsync, (cudaArray_t to, size_t x, size_t y, const void *from, size_t size, cudaMemcpyKind kind, cudaStream_t stream), (to, x, y, from, size, kind, stream))
CUPORT_PER_THREAD(cudaMemcpyFromArray, (void *to, cudaArray_const_t from, size_t x, size_t y, size_t size, cudaMemcpyKind kind), (to, from, x, y, size, kind))
CUPORT_PER_THREAD(cudaMemcpyFromArrayAsync, (void *to, cudaArray_const_t from, size_t x, size_t y, size_t size, cudaMemcpyKind kind, cudaStream_t stream), (to, from, x, y, size, kind, stream))
CUPORT_PER_THREAD(cudaMemcpyArrayToArray, (cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from, size_t fromX, size_t fromY, size_t size, cudaMemcpyKind kind), (to, toX, toY, from, fromX, fromY, size, kind))
CUPORT_PER_THREAD(cudaMemcpy2DToArray, (cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch, size_t width, size_t height, cudaMemcpyKind kind), (to, x, y, from, pitch, width, height, kind))
CUPORT_PER_THREAD(cudaMemcpy2DToArrayAsync, (cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch, size_t width, size_t height, cudaMemcpyKind kind, cudaStream_t stream), (to, x, y, from, pitch, width, height, kind, stream))
CUPORT_PER_THREAD(cudaMemcpy2DFromArray, (void *to, size_t pitch, cudaArray_const_t from, size_t x, size_t y, size_t width, size_t height, cudaMemcpyKind kind), (to, pitch, from, x, y, width, height, kind))
CUPORT_PER_THREAD(cudaMemcpy2DFromArrayAsync, (void *to, size_t pitch, cudaArray_const_t from, size_t x, size_t y, size_t width, size_t height, cudaMemcpyKind kind, cudaStream_t stream), (to, pitch, from, x, y, width, height, kind, stream))
CUPORT_PER_THREAD(cudaMemcpy2DArrayToArray, (cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from, size_t fromX, size_t fromY, size_t width, size_t height, cudaMemcpyKind kind), (to, toX, toY, from, fromX, fromY, width, height, kind))
CUPORT_PER_THREAD(cudaMallocAsync, (void **pointer, size_t size, cudaStream_t stream), (pointer, size, stream))
CUPORT_PER_THREAD(cudaMallocFromPoolAsync, (void **pointer, size_t size, cudaMemPool_t pool, cudaStream_t stream), (pointer, size, pool, stream))
CUPORT_PER_THREAD(cudaFreeAsync, (void *pointer, cudaStream_t stream), (pointer, stream))
CUPORT_PER_THREAD(cudaStreamGetFlags, (cudaStream_t stream, unsigned *flags), (stream, flags))
CUPORT_PER_THREAD(cudaStreamGetPriority, (cudaStream_t stream, int *priority), (stream, priority))
CUPORT_PER_THREAD(cudaStreamGetDevice, (cudaStream_t stream, int *device), (stream, device))
CUPORT_PER_THREAD(cudaStreamGetId, (cudaStream_t stream, unsigned long long *id), (stream, id))
CUPORT_PER_THREAD(cudaStreamSetAttribute, (cudaStream_t stream, cudaStreamAttrID attribute, const cudaStreamAttrValue *value), (stream, attribute, value))
CUPORT_PER_THREAD(cudaStreamGetAttribute, (cudaStream_t stream, cudaStreamAttrID attribute, cudaStreamAttrValue *value), (stream, attribute, value))
CUPORT_PER_THREAD(cudaStreamCopyAttributes, (cudaStream_t to, cudaStream_t from), (to, from))
CUPORT_PER_THREAD(cudaStreamSynchronize, (cudaStream_t stream), (stream))
CUPORT_PER_THREAD(cudaStreamQuery, (cudaStream_t stream), (stream))
CUPORT_PER_THREAD(cudaStreamWaitEvent, (cudaStream_t stream, cudaEvent_t event, unsigned flags), (stream, event, flags))
CUPORT_PER_THREAD(cudaStreamAddCallback, (cudaStream_t stream, cudaStreamCallback_t callback, void *data, unsigned flags), (stream, callback, data, flags))
CUPORT_PER_THREAD(cudaLaunchHostFunc, (cudaStream_t stream, cudaHostFn_t function, void *data), (stream, function, data))
CUPORT_PER_THREAD(cudaEventRecord, (cudaEvent_t event, cudaStream_t stream), (event, stream))
CUPORT_PER_THREAD(cudaEventRecordWithFlags, (cudaEvent_t event, cudaStream_t stream, unsigned flags), (event, stream, flags))
CUPORT_PER_THREAD(cudaMemcpyToSymbol, (const void *symbol, const void *from, size_t size, size_t offset, cudaMemcpyKind kind), (symbol, from, size, offset, kind))
CUPORT_PER_THREAD(cudaMemcpyFromSymbol, (void *to, const void *symbol, size_t size, size_t offset, cudaMemcpyKind kind), (to, symbol, size, offset, kind))
CUPORT_PER_THREAD(cudaMemcpyToSymbolAsync, (const void *symbol, const void *from, size_t size, size_t offset, cudaMemcpyKind kind, cudaStream_t stream), (symbol, from, size, offset, kind, stream))
CUPORT_PER_THREAD(cudaMemcpyFromSymbolAsync, (void *to, const void *symbol, size_t size, size_t offset, cudaMemcpyKind kind, cudaStream_t stream), (to, symbol, size, offset, kind, stream))

namespace cuport::__per_thread {
CUPORT_WRAP(writeBuffer(void *to, const void *from, size_t size), cuport::writeBuffer(to, from, size))
CUPORT_WRAP(readBuffer(void *to, const void *from, size_t size), cuport::readBuffer(to, from, size))
CUPORT_WRAP(copyBuffer(void *to, const void *from, size_t size), cuport::copyBuffer(to, from, size))
CUPORT_WRAP(copy(void *to, const void *from, size_t size, cudaMemcpyKind kind), cuport::copy(to, from, size, kind))
CUPORT_WRAP(fillBuffer(void *pointer, int byte, size_t size), cuport::fillBuffer(pointer, byte, size))
// clang-format on

void configure(dim3 grid, dim3 block, size_t sharedBytes, cudaStream_t stream, const char *file,
               int line) {
  cuport::configure(grid, block, sharedBytes, stream ? stream : cudaStreamPerThread, file, line);
}

} // namespace cuport::__per_thread
