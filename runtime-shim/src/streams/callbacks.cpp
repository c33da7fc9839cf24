// Host callbacks: a thread waits for the stream, and a user event holds the stream meanwhile.
#include "../core/memory.h"
#include "event.h"

#include <cuport/api/streams.h>

#include <mutex>
#include <thread>

namespace cuport::shim {

/// A stream's callbacks, with a thread for as long as there are any. It never takes the shim's
/// lock, whose holder may be waiting for it.
class HostWorker : public std::enable_shared_from_this<HostWorker> {
public:
  struct Job {
    Marker before, done;
    std::function<void(cudaError_t)> work;
  };

  void add(Job job) {
    std::lock_guard<std::mutex> locked(mutex);
    if (jobs.empty())
      std::thread([self = shared_from_this()] { self->run(); }).detach();
    jobs.push_back(std::move(job));
  }

  /// A stream would wait for ever on an event that is left unset, so this does not give up at once.
  static void complete(const Marker &done) {
    for (int attempt = 0; attempt < attempts; attempt++)
      if (CL_TRY(clSetUserEventStatus, done.get(), CL_COMPLETE) == CL_SUCCESS)
        return;
  }

private:
  static constexpr int attempts = 3;

  /// Fails only if the work before has: a wait that fails for another reason is tried again.
  static bool await(const Marker &marker) {
    cl_event event = marker.get();
    for (int attempt = 0; attempt < attempts; attempt++)
      if (CL_TRY(clWaitForEvents, 1, &event) == CL_SUCCESS)
        return true;
    return false;
  }

  void run() {
    InCallback noRuntimeCalls;
    for (bool more = true; more;) {
      std::unique_lock<std::mutex> locked(mutex);
      Job job = std::move(jobs.front());
      locked.unlock();
      job.work(await(job.before) ? cudaSuccess : cudaErrorLaunchFailure);
      locked.lock();
      jobs.pop_front();
      more = !jobs.empty();
      locked.unlock();
      complete(job.done);
    }
  }

  std::mutex mutex;
  std::deque<Job> jobs;
};

void enqueueHostWork(Stream &stream, std::function<void(cudaError_t)> work) {
  Device &device = *stream.device;
  stream.begin();
  // The callback may touch managed memory, which comes back only when the host waits.
  if (anyIsOnDevice(device)) {
    stream.synchronize();
    Unlocked calling;
    InCallback noRuntimeCalls;
    return work(cudaSuccess);
  }

  Marker before = stream.mark(), done = own(CL_CREATE(clCreateUserEvent, device.context.get()));
  try {
    stream.follow(done);
    if (!stream.hostWorker)
      stream.hostWorker = std::make_shared<HostWorker>();
    // The stream outlives the work, and so does its device.
    auto counted = [&device, work = std::move(work)](cudaError_t status) {
      work(status);
      device.pendingCallbacks--;
    };
    device.pendingCallbacks++;
    stream.hostWorker->add({before, done, std::move(counted)});
  } catch (...) {
    HostWorker::complete(done);
    throw;
  }
  stream.flush();
}

void submit(Stream &stream, const HostCall &call) {
  require(call.function);
  if (stream.capture)
    return stream.capture->add(stream, call);
  enqueueHostWork(stream, [call](cudaError_t status) {
    if (status == cudaSuccess)
      call.function(call.data);
  });
}

} // namespace cuport::shim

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
