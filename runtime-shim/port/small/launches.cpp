// Builds each .cl file at its first launch. The port's build has given each pointer parameter the
// form of a buffer and an offset.
#include "../program.h"
#include "session.h"

#include <map>

namespace cuport::shim {
namespace {

struct Built {
  Owned<cl_program> program;
  std::map<size_t, Owned<cl_kernel>> kernels;
};

/// `options` are those that let a large group fit, if the driver needs any.
cl_kernel kernelOf(Session &session, const Source &source, size_t index,
                   const std::string &options) {
  Built &built =
      immortal<std::map<std::pair<const Source *, std::string>, Built>>()[{&source, options}];
  if (!built.program)
    built.program = loadOrBuild(session, source, source.options + options);
  Owned<cl_kernel> &kernel = built.kernels[index];
  if (!kernel)
    kernel.reset(
        CL_CREATE(clCreateKernel, built.program.get(), source.kernels[index].name.c_str()));
  return kernel.get();
}

void setArguments(cl_kernel kernel, const Source::Kernel &declared, size_t localBytes,
                  const void *const *argument) {
  cl_uint slot = 0;
  for (const Source::Parameter &parameter : declared.parameters) {
    if (parameter.kind == "dynamic-shared") {
      CL(clSetKernelArg, kernel, slot++, roundUp(localBytes + !localBytes, 16), nullptr);
    } else if (parameter.kind == "value") {
      CL(clSetKernelArg, kernel, slot++, parameter.size, *argument++);
    } else {
      const void *pointer = *static_cast<const void *const *>(*argument++);
      Spot spot = spotOf(pointer);
      if (pointer && !spot.buffer)
        warn("the argument '" + parameter.name + "' of " + declared.name +
             " is in no buffer, so the kernel gets null");
      CL(clSetKernelArg, kernel, slot++, sizeof(cl_mem), static_cast<void *>(&spot.buffer));
      CL(clSetKernelArg, kernel, slot++, sizeof spot.offset, &spot.offset);
    }
  }
}

void launch(Session &session, const Source &source, size_t index, const Range &range,
            const void *const *arguments) {
  const Hardware &hardware = session.hardware;
  const Size groups = range.groups, size = range.groupSize;
  if (!volume(groups) || groups.x > INT_MAX || groups.y > USHRT_MAX || groups.z > USHRT_MAX)
    fail(cudaErrorInvalidConfiguration, "it has no groups, or too many");
  if (!volume(size) || volume(size) > hardware.maxThreads || size.z > hardware.maxBlockSize[2])
    fail(cudaErrorInvalidConfiguration, "its groups are empty, or larger than the device allows");
  if (range.localBytes > 48 << 10)
    fail(invalidValue, "it asks for more than 48 KiB of local memory");

  auto enqueue = [&](const std::string &options) {
    cl_kernel kernel = kernelOf(session, source, index, options);
    setArguments(kernel, source.kernels[index], range.localBytes, arguments);
    Size group = hardware.driver->workGroupFor(traitsIn(source.traits), groups, size,
                                               hardware.driver->maxThreadsOf(hardware, kernel));
    const size_t local[] = {group.x, group.y, group.z};
    const size_t global[] = {size_t(size.x) * groups.x, size_t(size.y) * groups.y,
                             size_t(size.z) * groups.z};
    return CL_TRY(clEnqueueNDRangeKernel, session.queue.get(), kernel, 3, nullptr, global, local, 0,
                  nullptr, nullptr);
  };
  cl_int status = enqueue("");
  if (status == CL_OUT_OF_RESOURCES || status == CL_INVALID_WORK_GROUP_SIZE)
    status = enqueue(hardware.driver->optionsToFit(volume(size)));
  check("clEnqueueNDRangeKernel", status);
  if (!hardware.driver->startsCommandsAtOnce)
    CL(clFlush, session.queue.get());
}

} // namespace
} // namespace cuport::shim

void cuport::enqueueKernel(const Source &source, size_t kernel, const Range &range,
                           std::initializer_list<const void *> arguments) {
  shim::inSession(__func__, [&](shim::Session &session) {
    try {
      shim::launch(session, source, kernel, range, arguments.begin());
    } catch (const shim::Error &error) {
      // Many programs never ask for errors, so this one is printed.
      shim::fail(error.code, range.file + (":" + std::to_string(range.line)) + ": the launch of " +
                                 source.kernels[kernel].name + " failed: " + error.reason);
    }
  });
}
