// The shim's own kernels, which report a buffer's address, and fill and copy memory.
#include "service.h"

#include "program.h"
#include "stream.h"

#include <algorithm>

namespace cuport::shim {
namespace {

const char *const source = R"(
__kernel void report(__global char *buffer, __global ulong *answer) { *answer = (ulong)buffer; }

#ifdef NVIDIA
__kernel void stamp(ulong to) {
  ulong nanoseconds;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(nanoseconds));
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
)";

struct Service {
  Owned<cl_program> program;
  Owned<cl_kernel> report, stamp, put, copy, fill;
  Owned<cl_mem> answer;
};

Owned<cl_mem> createWord(Device &device) { return createPlainBuffer(device, sizeof(cl_ulong), 0); }

Service &serviceOf(Device &device) {
  auto &service = device.part<Service>();
  if (!service.answer) {
    service.program = buildProgram(device, "the shim's kernels", source,
                                   device.hardware.architecture ? "-DNVIDIA" : "");
    if (device.hardware.architecture)
      service.stamp.reset(CL_CREATE(clCreateKernel, service.program.get(), "stamp"));
    service.report.reset(CL_CREATE(clCreateKernel, service.program.get(), "report"));
    service.put.reset(CL_CREATE(clCreateKernel, service.program.get(), "put"));
    service.copy.reset(CL_CREATE(clCreateKernel, service.program.get(), "copy"));
    service.fill.reset(CL_CREATE(clCreateKernel, service.program.get(), "fill"));
    service.answer = createWord(device);
  }
  return service;
}

template <class... Arguments> void setArguments(cl_kernel kernel, Arguments... arguments) {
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

char *addressOf(Device &device, cl_mem buffer) {
  Service &service = serviceOf(device);
  cl_command_queue queue = device.serviceStream->begin();
  setArguments(service.report.get(), buffer, service.answer.get());
  require(enqueueItems(queue, service.report.get(), 1) == CL_SUCCESS, cudaErrorMemoryAllocation);
  return reinterpret_cast<char *>(readWord(queue, service.answer.get()));
}

bool addressesAreStable(Device &device) {
  cl_command_queue queue = device.serviceStream->begin();
  Owned<cl_mem> first = createWord(device), second = createWord(device);
  char *address = addressOf(device, first.get());
  if (addressOf(device, second.get()) == address || addressOf(device, first.get()) != address)
    return false;
  // Twice, because a driver that keeps a copy on the host would get only the first right.
  for (cl_ulong value : {0x1234, 0x5678}) {
    cl_kernel put = serviceOf(device).put.get();
    setArguments(put, address, value);
    check("clEnqueueNDRangeKernel", enqueueItems(queue, put, 1));
    if (readWord(queue, first.get()) != value)
      return false;
  }
  return true;
}

Marker enqueueStampKernel(Stream &stream, volatile uint64_t *to) {
  cl_kernel stamp = serviceOf(*stream.device).stamp.get();
  cl_event event = nullptr;
  setArguments(stamp, to);
  check("clEnqueueNDRangeKernel", enqueueItems(stream.begin(), stamp, 1, &event));
  return own(event);
}

void enqueueCopyKernel(Stream &stream, char *to, const char *from, size_t size) {
  cl_kernel copy = serviceOf(*stream.device).copy.get();
  setArguments(copy, to, from, cl_ulong(size));
  check("clEnqueueNDRangeKernel", enqueueItems(stream.begin(), copy, (size + 15) / 16));
}

void enqueueFillKernel(Stream &stream, cl_mem buffer, size_t offset, size_t pitch, size_t width,
                       size_t height, uint32_t pattern) {
  cl_kernel fill = serviceOf(*stream.device).fill.get();
  const size_t mostRows = 65535;
  const size_t local[] = {std::min<size_t>(256, stream.device->hardware.maxThreads), 1};
  for (size_t row = 0; row < height; row += mostRows) {
    setArguments(fill, buffer, cl_ulong(offset + row * pitch), cl_ulong(pitch), cl_ulong(width),
                 pattern);
    const size_t global[] = {roundUp(width / 16 + 2, local[0]), std::min(mostRows, height - row)};
    CL(clEnqueueNDRangeKernel, stream.begin(), fill, 2, nullptr, global, local, 0, nullptr,
       nullptr);
  }
}

} // namespace cuport::shim
