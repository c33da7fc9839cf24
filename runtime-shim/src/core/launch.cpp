// Checks a launch against the device's limits, and queues it.
#include "arguments.h"
#include "intel_cpu.h"
#include "specialization.h"
#include "state.h"

#include <cuport/cuport.h>

#include <algorithm>

namespace cuport::shim {
namespace {

using std::to_string;

size_t volume(dim3 size) { return size_t(size.x) * size.y * size.z; }

std::string spell(size_t x, size_t y, size_t z) {
  return to_string(x) + " x " + to_string(y) + " x " + to_string(z);
}
std::string spell(dim3 size) { return spell(size.x, size.y, size.z); }

void checkShape(const Launch &launch, const Hardware &hardware) {
  dim3 grid = launch.grid, block = launch.block;
  const size_t *most = hardware.maxBlockSize;
  if (!grid.x || !grid.y || !grid.z || !block.x || !block.y || !block.z)
    fail(cudaErrorInvalidConfiguration,
         "a grid of " + spell(grid) + " blocks of " + spell(block) + " threads is empty");
  if (grid.x > maxGridSize.x || grid.y > maxGridSize.y || grid.z > maxGridSize.z)
    fail(cudaErrorInvalidConfiguration,
         "its grid is " + spell(grid) + " blocks, and the limit is " + spell(maxGridSize));
  if (block.x > most[0] || block.y > most[1] || block.z > most[2] ||
      volume(block) > hardware.maxThreads)
    fail(cudaErrorInvalidConfiguration,
         "its block is " + spell(block) + " threads, and the device allows " +
             to_string(hardware.maxThreads) + ", within " + spell(most[0], most[1], most[2]));
}

std::string describeShared(const Launch &launch, const LoadedKernel &form,
                           const Hardware &hardware) {
  return to_string(form.staticSharedBytes) + " static and " + to_string(launch.sharedBytes) +
         " dynamic bytes of shared memory, and the device has " +
         to_string(hardware.localMemorySize);
}

void checkResources(const Launch &launch, const LoadedKernel &form, const Hardware &hardware) {
  if (volume(launch.block) > form.maxThreads)
    fail(form.maxThreads == launch.kernel->maxThreads ? cudaErrorInvalidValue
                                                      : cudaErrorLaunchOutOfResources,
         "its block has " + to_string(volume(launch.block)) + " threads, and the kernel allows " +
             to_string(form.maxThreads));
  if (launch.sharedBytes > hardware.localMemorySize ||
      form.staticSharedBytes > hardware.localMemorySize - launch.sharedBytes)
    fail(cudaErrorInvalidValue, "it needs " + describeShared(launch, form, hardware));
  // Only one block for each compute unit is sure to run at the same time as the others.
  if (launch.isCooperative && launch.kernel->maySyncGrid() &&
      volume(launch.grid) > multiprocessorCount(hardware))
    fail(cudaErrorCooperativeLaunchTooLarge,
         "its cooperative grid has " + to_string(volume(launch.grid)) +
             " blocks, and the device runs " + to_string(multiprocessorCount(hardware)) +
             " at once");
}

cl_int enqueueKernel(Stream &stream, const Launch &launch, LoadedKernel &form,
                     cl_event *event = nullptr) {
  Temporaries temporaries = setArguments(stream, launch, form);
  const dim3 grid = launch.grid, block = launch.block;
  const dim3 group = form.mayMergeBlocks ? mergeBlocks(grid, block, form.maxThreads,
                                                       stream.device->hardware.computeUnits)
                                         : block;
  const size_t local[] = {group.x, group.y, group.z};
  const size_t global[] = {size_t(block.x) * grid.x, size_t(block.y) * grid.y,
                           size_t(block.z) * grid.z};
  return CL_TRY(clEnqueueNDRangeKernel, stream.begin(), form.handle.get(), 3, nullptr, global,
                local, 0, nullptr, event);
}

cl_int enqueueBestForm(Stream &stream, const Launch &launch, LoadedKernel &form) {
  Specializer *specializer = Specializer::of(*launch.kernel, *stream.device);
  if (!specializer)
    return enqueueKernel(stream, launch, form);
  auto enqueueTimed = [&](LoadedKernel &chosen) {
    cl_int status = CL_SUCCESS;
    auto enqueue = [&](cl_event *event) {
      return status = enqueueKernel(stream, launch, chosen, event);
    };
    std::optional<Timing> timing;
    if (specializer->wantsTiming())
      timing = Timing::of(stream, enqueue);
    else
      enqueue(nullptr);
    specializer->queued(std::move(timing));
    return status;
  };
  if (LoadedKernel *variant = specializer->variantFor(launch)) {
    if (enqueueTimed(*variant) == CL_SUCCESS)
      return CL_SUCCESS;
    specializer->giveUp();
  }
  return enqueueTimed(form);
}

bool lacksResources(cl_int status) {
  return status == CL_OUT_OF_RESOURCES || status == CL_INVALID_WORK_GROUP_SIZE;
}

/// The most registers that each thread of such a block can have on NVIDIA's GPUs.
unsigned registersFor(dim3 block) {
  constexpr size_t registersPerBlock = 65536, threadStep = 128, registerStep = 8;
  return registersPerBlock / roundUp(volume(block), threadStep) / registerStep * registerStep;
}

void enqueue(Stream &stream, const Launch &launch) {
  Device &device = *stream.device;
  Kernel &kernel = *launch.kernel;
  device.requireWorking();
  LoadedKernel &form = load(kernel, device);
  std::optional<CooperativeGrid> alone;
  if (kernel.usesState) {
    noteStateUser(stream, kernel.module);
    if (launch.isCooperative && kernel.maySyncGrid())
      alone.emplace(stream, volume(launch.grid));
  }

  cl_int status = enqueueBestForm(stream, launch, form);
  // The driver chose the registers without knowing the block, and nvcc may have chosen fewer.
  unsigned registers = registersFor(launch.block);
  if (lacksResources(status) && device.hardware.architecture &&
      registers < (form.registerLimit ? form.registerLimit : 256)) {
    limitRegisters(kernel, device, registers);
    status = enqueueKernel(stream, launch, form);
  }
  if (alone)
    alone->end();
  if (lacksResources(status))
    fail(cudaErrorLaunchOutOfResources, describeFailure("clEnqueueNDRangeKernel", status) +
                                            ". Its block of " + spell(launch.block) +
                                            " threads needs " +
                                            describeShared(launch, form, device.hardware));
  check("clEnqueueNDRangeKernel", status);
  stream.flush();
  stream.keepPace();
}

void enqueueObserved(Stream &stream, const Launch &launch, Observer &watcher) {
  Kernel &kernel = *launch.kernel;
  std::vector<VariableInfo> variables;
  variables.reserve(kernel.module.variables.size());
  for (auto &[name, variable] : kernel.module.variables)
    variables.push_back(
        {name.c_str(), storageOf(variable, *stream.device)->start(), variable.size});
  const LaunchInfo info = {kernel.stub,         kernel.signature.name.c_str(),
                           kernel.text.c_str(), launch.file,
                           launch.line,         launch.grid,
                           launch.block,        launch.sharedBytes,
                           stream.handle,       kernel.sizes.size(),
                           launch.arguments,    kernel.sizes.data(),
                           variables.size(),    variables.data()};
  {
    Unlocked observing;
    watcher.launching(info);
  }
  enqueue(stream, launch);
  Unlocked observing;
  watcher.launched(info);
}

void checkAndSubmit(Stream &stream, const Launch &launch) {
  Device &device = *stream.device;
  if (device.number != currentDeviceNumber() && !launch.isInGraph)
    fail(cudaErrorInvalidResourceHandle, "its stream belongs to another device");
  checkShape(launch, device.hardware);
  checkResources(launch, load(*launch.kernel, device), device.hardware);
  if (stream.capture)
    return stream.capture->add(stream, launch);

  forEachVariable(*launch.kernel, [&](Variable &variable) {
    if (auto prepare = variable.beforeLaunch)
      prepare(stream);
  });
  if (Observer *watcher = observer())
    enqueueObserved(stream, launch, *watcher);
  else
    enqueue(stream, launch);
}

/// Many programs never ask for errors, so a kernel's first failure is always printed.
[[noreturn]] void failLaunch(const Launch &launch, const Error &error) {
  if (std::exchange(launch.kernel->hasFailed, true))
    fail(error.code);
  std::string where = launch.file ? launch.file + (":" + to_string(launch.line)) + ": " : "";
  fail(error.code, where + "the launch of " + launch.kernel->signature.name + " failed: " +
                       (error.reason.empty() ? cudaGetErrorString(error.code) : error.reason));
}

struct Configuration {
  dim3 grid, block;
  size_t sharedBytes = 0;
  cudaStream_t stream = nullptr;
  const char *file = nullptr;
  int line = 0;
};

/// A stack, because an argument may itself launch a kernel. It is a ring, so that the entries left
/// by arguments that threw are overwritten in time.
constexpr unsigned deepestNesting = 16;
thread_local Configuration configurations[deepestNesting];
thread_local unsigned configured = 0;

} // namespace

void submit(Stream &stream, const Launch &launch) {
  try {
    checkAndSubmit(stream, launch);
  } catch (const Error &error) {
    failLaunch(launch, error);
  }
}

void launchOn(cudaStream_t handle, const void *stub, Launch launch) {
  launch.kernel = findKernel(stub);
  if (!launch.kernel)
    fail(cudaErrorInvalidDeviceFunction,
         "a launch names a function that no table lists as a kernel");
  require(launch.arguments || launch.kernel->sizes.empty());
  try {
    checkAndSubmit(*streamOf(handle), launch);
  } catch (const Error &error) {
    failLaunch(launch, error);
  }
}

} // namespace cuport::shim

namespace cuport {

using namespace shim;

void configure(dim3 grid, dim3 block, size_t sharedBytes, cudaStream_t stream, const char *file,
               int line) {
  configurations[configured++ % deepestNesting] = {grid, block, sharedBytes, stream, file, line};
}

void detail::launch(const void *stub, const void *const *arguments) {
  api("cudaLaunchKernel", [&] {
    if (!configured)
      fail(cudaErrorMissingConfiguration, "a kernel was called without a grid and a block");
    Configuration given = configurations[--configured % deepestNesting];
    launchOn(
        given.stream, stub,
        {nullptr, given.grid, given.block, given.sharedBytes, arguments, given.file, given.line});
  });
}

} // namespace cuport
