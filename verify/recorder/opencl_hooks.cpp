// Connects the recorder to a port, through the shim's observer.
#include "recorder.h"

#include <cuport/cuport.h>
#include <cuport/native.h>
#include <cuport/observer.h>

namespace cuport {
namespace recorder {

bool waitForDevice() { return finish() == cudaSuccess; }

bool readDevice(void *to, const void *from, size_t size) {
  return copy(to, from, size, cudaMemcpyDefault) == cudaSuccess;
}

void fillWithZeros(void *address, size_t size) { fillBuffer(address, 0, size); }

void describeDevice() {
  char name[1024] = "";
  clGetDeviceInfo(nativeDevice(), CL_DEVICE_NAME, sizeof name, name, nullptr);
  tell(Kind::Device, 0, 0, name);
}

namespace {

class Hooks : public Observer {
  void allocated(void *pointer, size_t size, bool isHostVisible) override {
    recorder::allocated(pointer, size, isHostVisible);
  }

  void releasing(void *pointer) override { released(pointer); }

  void launching(const LaunchInfo &launch) override {
    if (isInLibrary())
      return;
    Turn::begin();
    for (size_t i = 0; i < launch.variableCount; i++) {
      const VariableInfo &variable = launch.variables[i];
      tell(Kind::Variable, uintptr_t(variable.address), variable.size, variable.name);
    }
    if (isInGraph) {
      beginLaunch(Kind::GraphNode, launch.signature, launch.arguments);
      return;
    }
    if (launch.file)
      tell(Kind::Location, launch.line, 0, launch.file);
    begin(Kind::Launching, launch.signature, launch.arguments);
  }

  void launched(const LaunchInfo &) override {
    if (!isInLibrary())
      end();
  }

  void graphLaunching() override {
    Turn::begin();
    begin(Kind::GraphLaunching, "", nullptr);
    isInGraph = true;
  }

  void graphLaunched() override {
    isInGraph = false;
    end();
  }

  void begin(Kind kind, const char *name, const void *const *arguments) {
    isRecording = waitForDevice();
    if (isRecording)
      start = beginLaunch(kind, name, arguments);
  }

  void end() {
    if (isRecording && !isInGraph)
      endLaunch(start);
    Turn::end();
  }

  bool isRecording = false;
  bool isInGraph = false;
  uint64_t start = 0;
};

// Before the program's own constructors, which may allocate.
__attribute__((constructor(101))) void install() { observe(new Hooks); }

} // namespace
} // namespace recorder
} // namespace cuport
