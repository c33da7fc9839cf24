// A thread waits for the stream, and a user event holds the stream meanwhile.
#include "host_work.h"

#include "queues.h"

#include <mutex>
#include <thread>

namespace cuport::shim {

/// A stream's callbacks, with a thread for as long as there are any.
class HostWorker : public std::enable_shared_from_this<HostWorker> {
public:
  struct Job {
    Marker before, done;
    std::function<void(cudaError_t)> work;
  };

  void add(Job job) {
    std::lock_guard<std::mutex> held(mutex);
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
      std::unique_lock<std::mutex> held(mutex);
      Job job = std::move(jobs.front());
      held.unlock();
      job.work(await(job.before) ? cudaSuccess : cudaErrorLaunchFailure);
      held.lock();
      jobs.pop_front();
      more = !jobs.empty();
      held.unlock();
      complete(job.done);
    }
  }

  std::mutex mutex;
  std::deque<Job> jobs;
};

namespace {

/// No call of the program's is there to report a failure, so the next one will.
template <class Step> cudaError_t betweenCalls(Device &device, Step step) {
  cudaError_t status = locked([&] {
    device.requireWorking();
    try {
      step();
    } catch (const Error &error) {
      if (!error.reason.empty())
        warn(error.reason);
      device.breakDown(error.code, {});
    }
  });
  return status == cudaErrorCudartUnloading ? cudaSuccess : status;
}

/// Kernels that are already queued behind the host's work must see what it wrote.
void updateMirrors(Device &device) {
  for (Allocation *allocation : memoryOf(device)->mirrored)
    if (allocation->mirror->isOnDevice())
      allocation->mirror->copyToDevice(/*deviceMayWrite=*/false);
}

} // namespace

void enqueueHostWork(Stream &stream, std::function<void(cudaError_t)> work) {
  Device &device = *stream.device;
  stream.begin();
  Marker before = stream.mark(), done = own(CL_CREATE(clCreateUserEvent, device.context.get()));
  try {
    stream.follow(done);
    if (!stream.hostWorker)
      stream.hostWorker = std::make_shared<HostWorker>();
    // The stream outlives the work, and so does its device.
    auto inStep = [&device, work = std::move(work)](cudaError_t status) {
      work(status ? status : betweenCalls(device, [&] { settle(device); }));
      betweenCalls(device, [&] { updateMirrors(device); });
    };
    stream.hostWorker->add({before, done, std::move(inStep)});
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
