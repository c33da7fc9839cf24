// The shim's own kernels: one reports a buffer's address, and one fills memory.
#include "service.h"

#include "program.h"
#include "stream.h"

#include <algorithm>

namespace cuport::shim {
namespace {

const char *const source = R"(
__kernel void report(__global char *buffer, __global ulong *answer) { *answer = (ulong)buffer; }

__kernel void poke(ulong address, ulong value) { *(__global ulong *)address = value; }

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
  Owned<cl_kernel> report, poke, fill;
  Owned<cl_mem> answer;
};

Owned<cl_mem> createWord(Device &device) {
  return Owned<cl_mem>(CL_CREATE(clCreateBuffer, device.context.get(), CL_MEM_READ_WRITE,
                                 sizeof(cl_ulong), nullptr));
}

Service &serviceOf(Device &device) {
  auto &service = device.part<Service>();
  if (!service.answer) {
    service.program = buildProgram(device, "the shim's kernels", source, "");
    service.report.reset(CL_CREATE(clCreateKernel, service.program.get(), "report"));
    service.poke.reset(CL_CREATE(clCreateKernel, service.program.get(), "poke"));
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

cl_int enqueueOnce(cl_command_queue queue, cl_kernel kernel) {
  const size_t one = 1;
  return CL_TRY(clEnqueueNDRangeKernel, queue, kernel, 1, nullptr, &one, &one, 0, nullptr, nullptr);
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
  require(enqueueOnce(queue, service.report.get()) == CL_SUCCESS, cudaErrorMemoryAllocation);
  return reinterpret_cast<char *>(readWord(queue, service.answer.get()));
}

bool addressesAreStable(Device &device) {
  cl_kernel poke = serviceOf(device).poke.get();
  cl_command_queue queue = device.serviceStream->begin();
  Owned<cl_mem> first = createWord(device), second = createWord(device);
  char *address = addressOf(device, first.get());
  if (addressOf(device, second.get()) == address || addressOf(device, first.get()) != address)
    return false;
  // Twice, because a driver that keeps a copy on the host would get only the first right.
  for (cl_ulong value : {0x1234, 0x5678}) {
    setArguments(poke, address, value);
    check("clEnqueueNDRangeKernel", enqueueOnce(queue, poke));
    if (readWord(queue, first.get()) != value)
      return false;
  }
  return true;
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
