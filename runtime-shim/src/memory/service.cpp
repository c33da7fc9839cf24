// The shim's own kernels, which report a buffer's address, and fill and copy memory.
#include "service.h"

#include "../drivers/build.h"

#include <algorithm>
#include <array>

namespace cuport::shim {
namespace {

const char *const serviceSource = R"(
__kernel void report(__global char *buffer, __global ulong *answer) { *answer = (ulong)buffer; }

#ifdef READ_TIME
__kernel void stamp(ulong to) {
  ulong nanoseconds;
  READ_TIME
  *(__global ulong *)to = nanoseconds;
}
#endif

__kernel void put(ulong to, ulong value) { *(__global ulong *)to = value; }

// Each work-item takes 16 bytes.
__kernel void copy(ulong to, ulong from, ulong size) {
  ulong at = 16 * get_global_id(0);
  if (at + 16 <= size && (to | from) % 16 == 0)
    *(__global uint4 *)(to + at) = *(__global uint4 *)(from + at);
  else
    for (ulong i = at; i < min(at + 16, size); i++)
      ((__global uchar *)to)[i] = ((__global uchar *)from)[i];
}

// Each work-item takes one aligned run of 16 bytes, which a row's ends may cut short.
__kernel void fill(__global uchar *buffer, ulong offset, ulong pitch, ulong width, uint pattern) {
  ulong first = offset + get_global_id(1) * pitch, end = first + width;
  ulong at = (first & ~15UL) + 16 * get_global_id(0);
  if (at >= first && at + 16 <= end)
    *(__global uint4 *)(buffer + at) = (uint4)pattern;
  else
    for (ulong i = max(at, first); i < min(at + 16, end); i++)
      buffer[i] = pattern >> 8 * (i & 3);
}

__kernel void patch(__global uchar *buffer, ulong offset, __global const uchar *bytes, ulong size) {
  ulong i = get_global_id(0);
  if (i < size && bytes[i] != bytes[size + i])
    buffer[offset + i] = bytes[i];
}

// Each work-item takes 16 bytes.
__kernel void compare(__global const uchar *now, __global uchar *before, ulong size, ulong run,
                      __global uchar *changed) {
  ulong at = 16 * get_global_id(0);
  bool differs = false;
  if (at + 16 <= size) {
    uint4 words = *(__global const uint4 *)(now + at);
    differs = any(words != *(__global uint4 *)(before + at));
    if (differs)
      *(__global uint4 *)(before + at) = words;
  } else {
    for (ulong i = at; i < size; i++)
      if (now[i] != before[i])
        before[i] = now[i], differs = true;
  }
  if (differs)
    changed[at / run] = 1;
}
)";

struct Service {
  Owned<cl_kernel> report, stamp, put, copy, fill, patch, compare;
  Owned<cl_mem> answer;
};

Owned<cl_mem> createWord(Device &device) { return createPlainBuffer(device, sizeof(cl_ulong), 0); }

Service &serviceOf(Device &device) { return device.part<Service>(); }

template <class... Arguments> void setServiceArguments(cl_kernel kernel, Arguments... arguments) {
  cl_uint index = 0;
  // NOLINTNEXTLINE(bugprone-sizeof-expression)
  (CL(clSetKernelArg, kernel, index++, sizeof arguments, static_cast<void *>(&arguments)), ...);
}

cl_int enqueueItems(cl_command_queue queue, cl_kernel kernel, size_t count,
                    cl_event *event = nullptr) {
  const size_t local = std::min<size_t>(count, 256), global = roundUp(count, local);
  return CL_TRY(clEnqueueNDRangeKernel, queue, kernel, 1, nullptr, &global, &local, 0, nullptr,
                event);
}

cl_ulong readWord(cl_command_queue queue, cl_mem buffer) {
  cl_ulong word = 0;
  CL(clEnqueueReadBuffer, queue, buffer, CL_TRUE, 0, sizeof word, &word, 0, nullptr, nullptr);
  return word;
}

} // namespace

void loadServiceKernels(Device &device) {
  if (serviceOf(device).answer)
    return;
  static bool isLoading = false;
  Exclusive loading(isLoading);
  if (serviceOf(device).answer)
    return;
  const char *readTime = device.driver.readTime;
  Owned<cl_program> program = buildProgram(
      device,
      {"the shim's kernels", readTime ? "#define READ_TIME " + std::string(readTime) + "\n" : "",
       serviceSource, "-cl-denorms-are-zero" + device.driver.additionsFor({}).options});
  device.requireWorking();
  auto create = [&](const char *name) { return device.programs->kernelIn(program.get(), name); };
  serviceOf(device) = {create("report"),  readTime ? create("stamp") : nullptr,
                       create("put"),     create("copy"),
                       create("fill"),    create("patch"),
                       create("compare"), createWord(device)};
}

char *addressOf(Device &device, cl_mem buffer) {
  Service &service = serviceOf(device);
  cl_command_queue queue = device.serviceQueue();
  setServiceArguments(service.report.get(), buffer, service.answer.get());
  require(enqueueItems(queue, service.report.get(), 1) == CL_SUCCESS, cudaErrorMemoryAllocation);
  return reinterpret_cast<char *>(readWord(queue, service.answer.get()));
}

bool addressesAreStable(Device &device) {
  cl_command_queue queue = device.serviceQueue();
  Owned<cl_mem> first = createWord(device), second = createWord(device);
  char *address = addressOf(device, first.get());
  if (addressOf(device, second.get()) == address || addressOf(device, first.get()) != address)
    return false;
  // Twice, because a driver that keeps a copy on the host would get only the first right.
  for (cl_ulong value : {0x1234, 0x5678}) {
    cl_kernel put = serviceOf(device).put.get();
    setServiceArguments(put, address, value);
    check("clEnqueueNDRangeKernel", enqueueItems(queue, put, 1));
    if (readWord(queue, first.get()) != value)
      return false;
  }
  return true;
}

bool rawPointersWork(Device &device) try {
  const std::string source = "__kernel void echo(" + std::string(rawPointerType) +
                             "given, __global ulong *answer) { *answer = (ulong)given; }";
  Owned<cl_program> program =
      buildProgram(device, {"a test of the driver", "", source, "-cl-denorms-are-zero"});
  Owned<cl_kernel> echo = device.programs->kernelIn(program.get(), "echo");
  // A real handle, in case the driver takes the value for one.
  cl_mem answer = serviceOf(device).answer.get();
  setServiceArguments(echo.get(), answer, answer);
  return enqueueItems(device.serviceQueue(), echo.get(), 1) == CL_SUCCESS &&
         readWord(device.serviceQueue(), answer) == reinterpret_cast<uintptr_t>(answer);
} catch (const Error &) {
  return false;
}

Marker enqueueStampKernel(Device &device, cl_command_queue queue, volatile uint64_t *to) {
  cl_kernel stamp = serviceOf(device).stamp.get();
  cl_event event = nullptr;
  setServiceArguments(stamp, to);
  check("clEnqueueNDRangeKernel", enqueueItems(queue, stamp, 1, &event));
  return own(event);
}

void enqueueCopyKernel(Device &device, cl_command_queue queue, char *to, const char *from,
                       size_t size) {
  cl_kernel copy = serviceOf(device).copy.get();
  setServiceArguments(copy, to, from, cl_ulong(size));
  check("clEnqueueNDRangeKernel", enqueueItems(queue, copy, (size + 15) / 16));
}

void enqueueFillKernel(Device &device, cl_command_queue queue, cl_mem buffer, Rows rows,
                       uint32_t pattern) {
  cl_kernel fill = serviceOf(device).fill.get();
  const size_t mostRows = 65535;
  const size_t local[] = {std::min<size_t>(256, device.hardware.maxThreads), 1};
  for (size_t row = 0; row < rows.height; row += mostRows) {
    setServiceArguments(fill, buffer, cl_ulong(rows.offset + row * rows.pitch),
                        cl_ulong(rows.pitch), cl_ulong(rows.width), pattern);
    const size_t global[] = {roundUp(rows.width / 16 + 2, local[0]),
                             std::min(mostRows, rows.height - row)};
    CL(clEnqueueNDRangeKernel, queue, fill, 2, nullptr, global, local, 0, nullptr, nullptr);
  }
}

void enqueueFill(Device &device, cl_command_queue queue, cl_mem buffer, size_t offset, size_t size,
                 uint32_t pattern) {
  if (device.driver.fillsSlowly)
    return enqueueFillKernel(device, queue, buffer, {offset, 0, size, 1}, pattern);
  // Drivers store one pattern at a time, so this takes the longest that fits.
  std::array<uint32_t, 32> repeated;
  repeated.fill(pattern);
  size_t period = sizeof repeated;
  while ((offset | size) % period)
    period /= 2;
  CL(clEnqueueFillBuffer, queue, buffer, repeated.data(), period, offset, size, 0, nullptr,
     nullptr);
}

void patchNow(Device &device, cl_mem buffer, size_t offset, std::string &nowAndBefore) {
  Owned<cl_mem> bytes(CL_CREATE(clCreateBuffer, device.context.get(),
                                CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, nowAndBefore.size(),
                                nowAndBefore.data()));
  cl_kernel patch = serviceOf(device).patch.get();
  size_t size = nowAndBefore.size() / 2;
  setServiceArguments(patch, buffer, cl_ulong(offset), bytes.get(), cl_ulong(size));
  check("clEnqueueNDRangeKernel", enqueueItems(device.serviceQueue(), patch, roundUp(size, 256)));
  device.checkWait("clFinish", CL_TRY(clFinish, device.serviceQueue()));
}

std::string compareNow(Device &device, cl_mem now, cl_mem before, size_t size, size_t run,
                       cl_mem flags) {
  cl_command_queue queue = device.serviceQueue();
  std::string changed(roundUp(size, run) / run, '\0');
  enqueueFill(device, queue, flags, 0, changed.size(), 0);
  cl_kernel compare = serviceOf(device).compare.get();
  setServiceArguments(compare, now, before, cl_ulong(size), cl_ulong(run), flags);
  check("clEnqueueNDRangeKernel", enqueueItems(queue, compare, (size + 15) / 16));
  CL(clEnqueueReadBuffer, queue, flags, CL_TRUE, 0, changed.size(), changed.data(), 0, nullptr,
     nullptr);
  return changed;
}

} // namespace cuport::shim
