// One launch, from its checks to the driver's queue.
#include "launch.h"

#include "../drivers/compile_notice.h"
#include "../programs/arguments.h"
#include "../programs/builds.h"
#include "queues.h"
#include "state.h"

#include <algorithm>

namespace cuport::shim {
namespace {

using std::to_string;

constexpr size_t withoutOptingIn = 48 << 10;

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
  size_t longest =
      std::max({size_t(grid.x) * block.x, size_t(grid.y) * block.y, size_t(grid.z) * block.z});
  if (longest > hardware.driver->threadsPerAxis)
    fail(cudaErrorInvalidConfiguration, "it has " + to_string(longest) +
                                            " threads along one axis, and the device allows " +
                                            to_string(hardware.driver->threadsPerAxis));
}

std::string describeShared(const Launch &launch, const BuiltKernel &built, const Device &device) {
  return to_string(built.localBytes) + " static and " + to_string(launch.sharedBytes) +
         " dynamic bytes of shared memory, and the device has " +
         to_string(device.driver.largestStaticShared);
}

void checkResources(const Launch &launch, const BuiltKernel &built, const Device &device) {
  Kernel &kernel = *launch.kernel;
  if (volume(launch.block) > built.maxThreads)
    fail(built.maxThreads == kernel.record.maxThreads ? cudaErrorInvalidValue
                                                      : cudaErrorLaunchOutOfResources,
         "its block has " + to_string(volume(launch.block)) + " threads, and the kernel allows " +
             to_string(built.maxThreads));
  if (launch.sharedBytes && launch.sharedBytes > dynamicSharedLimit(kernel, device))
    fail(cudaErrorInvalidValue, "it asks for " + to_string(launch.sharedBytes) +
                                    " bytes of dynamic shared memory, and " + "its limit is " +
                                    to_string(dynamicSharedLimit(kernel, device)) +
                                    "; cudaFuncSetAttribute changes that");
  if (built.localBytes + launch.sharedBytes > device.driver.largestStaticShared)
    fail(cudaErrorInvalidValue, "it needs " + describeShared(launch, built, device));
  if (kernel.record.privateBytes > device.driver.privateMemoryPerBlock / volume(launch.block))
    fail(cudaErrorLaunchOutOfResources,
         "each of its " + to_string(volume(launch.block)) + " threads has " +
             to_string(kernel.record.privateBytes) +
             " bytes of local arrays, and a block may have " +
             to_string(device.driver.privateMemoryPerBlock) + ". Use smaller blocks");
  // Only one block for each compute unit is sure to run at the same time as the others.
  if (launch.isCooperative && kernel.has(Trait::GridBarrier) &&
      volume(launch.grid) > multiprocessorCount(device.hardware))
    fail(cudaErrorCooperativeLaunchTooLarge,
         "its cooperative grid has " + to_string(volume(launch.grid)) +
             " blocks, and the device runs " + to_string(multiprocessorCount(device.hardware)) +
             " at once");
}

/// Returns whether the launch reaches any.
bool updateReachedMirrors(const Launch &launch, Device &device) {
  auto findReached = [&] {
    return reachedBy(*launch.kernel, device, launch.arguments, memoryOf(device)->mirrored);
  };
  std::vector<Allocation *> reached = findReached();
  if (std::any_of(reached.begin(), reached.end(),
                  [](Allocation *one) { return one->mirror->isBusyOnHost; })) {
    awaitCopiesToHost(device);
    reached = findReached();
  }
  for (Allocation *allocation : reached) {
    deviceAddress(*allocation);
    allocation->mirror->copyToDevice(/*deviceMayWrite=*/true);
  }
  return !reached.empty();
}

cl_int enqueueKernel(Stream &stream, const Launch &launch, BuiltKernel &built, cl_event *event) {
  const dim3 grid = launch.grid, block = launch.block;
  const dim3 group =
      stream.device->driver.workGroupFor(built.traits, grid, block, built.maxThreads);
  const size_t local[] = {group.x, group.y, group.z};
  const size_t global[] = {size_t(block.x) * grid.x, size_t(block.y) * grid.y,
                           size_t(block.z) * grid.z};
  // A driver that finishes compiling at the first launch may report a failure only in its event.
  cl_event first = nullptr, *wanted = event || built.hasBeenLaunched ? event : &first;
  cl_int status = CL_TRY(clEnqueueNDRangeKernel, stream.begin(), built.handle.get(), 3, nullptr,
                         global, local, 0, nullptr, wanted);
  if (status == CL_SUCCESS && !std::exchange(built.hasBeenLaunched, true)) {
    if (event)
      CL(clRetainEvent, *event);
    queuesOf(*stream.device).kept.emplace_back(own(*wanted), nullptr);
    if (stream.device->driver.compilesAtLaunch)
      noticeCompileAtLaunch(stream.device->hardware, launch.kernel->record.name, *wanted);
  }
  return status;
}

} // namespace

size_t dynamicSharedLimit(Kernel &kernel, const Device &device) {
  return kernel.known->onDevices[device.number].dynamicSharedLimit.value_or(
      withoutOptingIn - std::min(kernel.record.sharedBytes, withoutOptingIn));
}

size_t mostSharedMemory(const Hardware &hardware) {
  // Programs launch with exactly this much, so warps and resumable kernels must still find room.
  const size_t forMeetings = (hardware.warpTier == WarpTier::Ptx ? 1 : 18) << 10;
  const size_t all = hardware.driver->largestStaticShared - hardware.driver->reservedSharedMemory;
  return all > withoutOptingIn + forMeetings ? all - forMeetings : std::min(all, withoutOptingIn);
}

size_t dynamicSharedRoom(const BuiltKernel &built, const Device &device) {
  size_t all = device.driver.largestStaticShared;
  return all - std::min(built.localBytes, all);
}

std::shared_ptr<BuiltKernel> checkLaunch(Stream &stream, const Launch &launch) {
  Device &device = *stream.device;
  checkShape(launch, device.hardware);
  std::shared_ptr<BuiltKernel> built = loadFor(*launch.kernel, device, launch.block);
  if (built->assumed.staysOnDevice &&
      !reachedBy(*launch.kernel, device, launch.arguments, memoryOf(device)->onHost).empty())
    built = loadForAnyLaunch(*launch.kernel, device);
  checkResources(launch, *built, device);
  size_t passed = built->localBytes + launch.sharedBytes + device.driver.reservedSharedMemory;
  if (launch.sharedBytes && passed > device.hardware.localMemorySize)
    return loadDeclaringShared(*launch.kernel, device, launch.sharedBytes);
  return built;
}

bool tryLaunch(Stream &stream, const Launch &launch, BuiltKernel &built,
               std::optional<Timing> *timing) {
  Device &device = *stream.device;
  Kernel &kernel = *launch.kernel;
  device.requireWorking();
  const bool reachesMirror = updateReachedMirrors(launch, device);
  char *state = kernel.usesState ? useState(stream, kernel.record.traits) : nullptr;
  const Arguments arguments = {launch.arguments, launch.sharedBytes, state};
  Temporaries temporaries = bindArguments(kernel, built, device, arguments);

  std::optional<CooperativeGrid> alone;
  if (launch.isCooperative && kernel.has(Trait::GridBarrier))
    alone.emplace(stream, volume(launch.grid));
  cl_int status = CL_SUCCESS;
  auto enqueue = [&](cl_event *event) {
    status = enqueueKernel(stream, launch, built, event);
    if (status != CL_INVALID_KERNEL_ARGS)
      return status;
    // A driver may take null for a pointer only until it has been given shared virtual memory.
    forgetArguments(kernel, built);
    temporaries = bindArguments(kernel, built, device, arguments);
    return status = enqueueKernel(stream, launch, built, event);
  };
  if (timing)
    *timing = Timing::of(stream, enqueue);
  else
    enqueue(nullptr);
  if (alone)
    alone->end();

  if (status == CL_OUT_OF_RESOURCES || status == CL_INVALID_WORK_GROUP_SIZE)
    return false;
  check("clEnqueueNDRangeKernel", status);
  stream.flush();
  stream.keepPace();
  // No atomic spans the two copies, so the host's must come after the kernel's.
  if (reachesMirror && kernel.has(Trait::SystemAtomics)) {
    stream.finish();
    settle(device);
  }
  return true;
}

void enqueueLaunch(Stream &stream, const Launch &launch, BuiltKernel &built,
                   std::optional<Timing> *timing) {
  if (tryLaunch(stream, launch, built, timing))
    return;
  Device &device = *stream.device;
  if (!rebuildToFit(built, *launch.kernel, device, volume(launch.block)) ||
      !tryLaunch(stream, launch, built, timing))
    fail(cudaErrorLaunchOutOfResources, "the driver lacks the resources for its block of " +
                                            spell(launch.block) + " threads, which needs " +
                                            describeShared(launch, built, device));
}

} // namespace cuport::shim
