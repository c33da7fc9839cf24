// Launches by `<<<...>>>` and by handle.
#include "launches.h"

#include "../../memory/observer.h"
#include "../../programs/arguments.h"
#include "../../programs/replays.h"
#include "../../tuning/specializer.h"

#include <cuport/cuport.h>

namespace cuport::shim {
namespace {

using Preparations = std::map<const Variable *, std::function<void(Stream &)>>;

void launchObserved(Stream &stream, const Launch &launch, BuiltKernel &built, Observer &watcher) {
  Kernel &kernel = *launch.kernel->known;
  std::vector<VariableInfo> variables;
  variables.reserve(kernel.module.variables.size());
  for (auto &[name, variable] : kernel.module.variables)
    variables.push_back(
        {name.c_str(), storageOf(variable, *stream.device)->start(), variable.record.size});
  const std::string signature = signatureOf(kernel.record);
  const LaunchInfo info = {kernel.handle,     kernel.record.name.c_str(),
                           signature.c_str(), launch.file,
                           launch.line,       launch.grid,
                           launch.block,      launch.sharedBytes,
                           stream.handle,     kernel.sizes.size(),
                           launch.arguments,  kernel.sizes.data(),
                           variables.size(),  variables.data()};
  {
    Unlocked observing;
    watcher.launching(info);
  }
  launchQuickest(stream, launch, built);
  Unlocked observing;
  watcher.launched(info);
}

void checkAndSubmit(Stream &stream, const Launch &given) {
  Launch launch = given;
  launch.kernel = &formFor(*given.kernel, *stream.device, given.block);
  if (stream.device->number != currentDeviceNumber() && !launch.isInGraph)
    fail(cudaErrorInvalidResourceHandle, "its stream belongs to another device");
  std::shared_ptr<BuiltKernel> built = checkLaunch(stream, launch);
  if (stream.capture)
    return stream.capture->add(stream, given);
  if (launch.replays)
    built = launch.replays->next(*launch.kernel, built);

  if (auto &preparations = immortal<Preparations>(); !preparations.empty())
    forEachVariable(*launch.kernel, [&](Variable &variable) {
      if (auto found = preparations.find(&variable); found != preparations.end())
        std::function(found->second)(stream);
    });
  if (Observer *watcher = observer())
    launchObserved(stream, launch, *built, *watcher);
  else
    launchQuickest(stream, launch, *built);
}

/// Many programs never ask for errors, so a kernel's first failure is always printed.
[[noreturn]] void failLaunch(const Launch &launch, const Error &error) {
  if (std::exchange(launch.kernel->hasFailed, true))
    fail(error.code);
  std::string where = launch.file ? launch.file + (":" + std::to_string(launch.line)) + ": " : "";
  fail(error.code, where + "the launch of " + launch.kernel->record.name + " failed: " +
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

void beforeLaunchesWith(const Variable &variable, std::function<void(Stream &)> prepare) {
  immortal<Preparations>()[&variable] = std::move(prepare);
}

void launchOn(cudaStream_t handle, const void *kernel, Launch launch) {
  launch.kernel = findKernel(kernel);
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

using namespace cuport::shim;

namespace cuport {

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
