// The calls on streams.
#include "../core/machine.h"

#include <cuport/api/streams.h>

using namespace cuport::shim;

cudaError_t cudaStreamCreate(cudaStream_t *stream) {
  return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
  return api("cudaStreamCreate", [&] {
    require(stream && flags <= cudaStreamNonBlocking);
    auto added =
        addStream(*currentDevice(), flags ? Stream::Kind::NonBlocking : Stream::Kind::Blocking);
    *stream = added->handle = immortal<StreamHandles>().add(added);
  });
}

// The range of priorities is 0 to 0, and CUDA clamps a priority to the range.
cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int /*priority*/) {
  return cudaStreamCreateWithFlags(stream, flags);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest) {
  return api(__func__, [&] {
    for (int *priority : {least, greatest})
      if (priority)
        *priority = 0;
  });
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority) {
  return api(__func__, [&] {
    streamOf(stream);
    out(priority) = 0;
  });
}

cudaError_t cudaStreamSetAttribute(cudaStream_t handle, cudaStreamAttrID attribute,
                                   const cudaStreamAttrValue *value) {
  return api(__func__, [&] {
    std::shared_ptr<Stream> stream = streamOf(handle);
    require(value);
    if (attribute == cudaStreamAttributeAccessPolicyWindow)
      stream->hints.window = value->accessPolicyWindow;
    else if (attribute == cudaStreamAttributeSynchronizationPolicy)
      stream->hints.waiting = value->syncPolicy;
    else
      require(attribute == cudaStreamAttributePriority);
  });
}

cudaError_t cudaStreamGetAttribute(cudaStream_t handle, cudaStreamAttrID attribute,
                                   cudaStreamAttrValue *value) {
  return api(__func__, [&] {
    std::shared_ptr<Stream> stream = streamOf(handle);
    if (attribute == cudaStreamAttributeAccessPolicyWindow)
      out(value).accessPolicyWindow = stream->hints.window;
    else if (attribute == cudaStreamAttributeSynchronizationPolicy)
      out(value).syncPolicy = stream->hints.waiting;
    else if (attribute == cudaStreamAttributePriority)
      out(value).priority = 0;
    else
      fail(cudaErrorInvalidValue);
  });
}

cudaError_t cudaStreamCopyAttributes(cudaStream_t to, cudaStream_t from) {
  return api(__func__, [&] { streamOf(to)->hints = streamOf(from)->hints; });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return api(__func__, [&] {
    immortal<StreamHandles>().get(stream)->retire();
    immortal<StreamHandles>().erase(stream);
  });
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags) {
  return api(__func__, [&] { out(flags) = streamOf(stream)->kind == Stream::Kind::NonBlocking; });
}

cudaError_t cudaStreamGetDevice(cudaStream_t stream, int *device) {
  return api(__func__, [&] { out(device) = streamOf(stream)->device->number; });
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long *id) {
  return api(__func__, [&] { out(id) = streamOf(stream)->id; });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return api(__func__, [&] { streamOf(stream)->synchronize(); });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return query(__func__, [&] { return streamOf(stream)->poll(); });
}
