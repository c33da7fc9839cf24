// Host functions in a stream.
#include "../../queues/host_work.h"
#include "../core/machine.h"

#include <cuport/api/streams.h>

using namespace cuport::shim;

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data) {
  return api(__func__, [&] { submit(*streamOf(stream), HostCall{function, data}); });
}

cudaError_t cudaStreamAddCallback(cudaStream_t handle, cudaStreamCallback_t callback, void *data,
                                  unsigned flags) {
  return api(__func__, [&] {
    require(callback && flags == 0);
    std::shared_ptr<Stream> stream = streamOf(handle);
    stream->refuseCapture();
    enqueueHostWork(*stream, [=](cudaError_t status) { callback(handle, status, data); });
  });
}
