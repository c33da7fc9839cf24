// What the null stream, and the other handles that need no creating, stand for.
#include "machine.h"

namespace cuport::shim {
namespace {

thread_local unsigned perThreadDefaults = 0;

/// Plain data, so that a static destructor can still use it after the thread's objects are gone.
thread_local std::map<int, std::shared_ptr<Stream>> *threadStreams = nullptr;

struct RetireAtThreadExit {
  ~RetireAtThreadExit() {
    locked([] {
      for (auto &[number, stream] : *threadStreams)
        if (stream)
          stream->retire();
      delete std::exchange(threadStreams, nullptr);
    });
  }
};

std::shared_ptr<Stream> perThreadStream(Device &device) {
  if (!threadStreams)
    threadStreams = new std::map<int, std::shared_ptr<Stream>>;
  thread_local RetireAtThreadExit retireAtThreadExit;
  std::shared_ptr<Stream> &stream = (*threadStreams)[device.number];
  if (!stream || stream->device.get() != &device) {
    stream = addStream(device, Stream::Kind::Blocking);
    stream->handle = cudaStreamPerThread;
  }
  return stream;
}

} // namespace

PerThreadDefault::PerThreadDefault() { perThreadDefaults++; }
PerThreadDefault::~PerThreadDefault() { perThreadDefaults--; }

std::shared_ptr<Stream> streamOf(cudaStream_t handle) {
  if (handle == cudaStreamPerThread || (!handle && perThreadDefaults))
    return perThreadStream(*currentDevice());
  if (!handle || handle == cudaStreamLegacy)
    return queuesOf(*currentDevice()).legacy;
  std::shared_ptr<Stream> stream = immortal<StreamHandles>().get(handle);
  stream->device->requireWorking();
  return stream;
}

} // namespace cuport::shim
