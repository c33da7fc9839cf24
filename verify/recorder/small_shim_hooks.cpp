// Connects the recorder to a port's small shim, which has no observer: the linker sends the three
// calls that matter here.
#include "recorder.h"

#include <cuport/source.h>
#include <port/small/session.h>

#define CUPORT_WRAP(result, name, symbol, parameters)                                              \
  result real##name parameters __asm__("__real_" symbol);                                          \
  result wrap##name parameters __asm__("__wrap_" symbol)

namespace cuport::recorder {

using Arguments = std::initializer_list<const void *>;

CUPORT_WRAP(Status, Create, "_ZN6cuport12createBufferEPPvm", (void **, size_t));
CUPORT_WRAP(Status, Release, "_ZN6cuport13releaseBufferEPv", (void *));
CUPORT_WRAP(void, Enqueue,
            "_ZN6cuport13enqueueKernelERKNS_6SourceEmRKNS_5RangeESt16initializer_listIPKvE",
            (const Source &, size_t, const Range &, Arguments));

bool waitForDevice() { return finish() == success; }
bool readDevice(void *to, const void *from, size_t size) {
  return readBuffer(to, from, size) == success;
}
void fillWithZeros(void *address, size_t size) { fillBuffer(address, 0, size); }

void describeDevice() {
  std::string name;
  shim::inSession(__func__, [&](shim::Session &session) { name = session.hardware.name; });
  tell(Kind::Device, 0, 0, name.c_str());
}

Status wrapCreate(void **pointer, size_t size) {
  Status status = realCreate(pointer, size);
  if (status == success)
    allocated(*pointer, size, /*isHostVisible=*/false);
  return status;
}

Status wrapRelease(void *pointer) {
  released(pointer);
  return realRelease(pointer);
}

void wrapEnqueue(const Source &source, size_t kernel, const Range &range, Arguments arguments) {
  std::string list;
  for (const Source::Parameter &parameter : source.kernels[kernel].parameters)
    list += (list.empty() ? "" : ", ") + parameter.declaration;
  const std::string signature =
      "__kernel void " + source.kernels[kernel].name + "(" + (list.empty() ? "void" : list) + ")";
  Turn turn;
  // A launch that is refused is none, as on CUDA's side.
  size_t threads = shim::volume(range.groupSize);
  if (!waitForDevice() || !shim::volume(range.groups) || !threads || threads > 1024)
    return realEnqueue(source, kernel, range, arguments);
  tell(Kind::Location, range.line, 0, range.file);
  uint64_t start = beginLaunch(Kind::Launching, signature.c_str(), arguments.begin());
  realEnqueue(source, kernel, range, arguments);
  endLaunch(start);
}

} // namespace cuport::recorder
