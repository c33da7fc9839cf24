#include "libraries/cufft/plan.h"

#include <cuport/native.h>

#include <algorithm>
#include <climits>
#include <cstdint>
#include <mutex>

namespace cuport::fft {
namespace {

/// What a kernel may have without opting in to more.
constexpr int plainSharedBytes = 48 << 10;

struct Registry {
  std::mutex mutex;
  std::map<cufftHandle, Plan> plans;
  cufftHandle lastHandle = 0;
};

/// Never destroyed, since a program's own static objects may hold plans.
Registry &registry() {
  static auto *all = new Registry;
  return *all;
}

cufftResult check(const Problem &problem) {
  if (problem.type != CUFFT_C2C && problem.type != CUFFT_Z2Z && !problem.readsReals() &&
      !problem.writesReals())
    return CUFFT_INVALID_TYPE;
  if (problem.lengths.empty())
    return CUFFT_INVALID_VALUE;
  double elements = problem.batch;
  for (long long length : problem.lengths) {
    if (length < 1 || length > INT_MAX)
      return CUFFT_INVALID_SIZE;
    elements *= length;
  }
  if (problem.batch < 1 || problem.batch > INT_MAX || elements > 0x1p48)
    return CUFFT_INVALID_SIZE;
  bool isDense = problem.input.extents.empty();
  for (const DataLayout *layout : {&problem.input, &problem.output})
    if (layout->extents.empty() != isDense ||
        (!isDense && (layout->stride < 1 || layout->distance < 1)))
      return CUFFT_INVALID_VALUE;
  return CUFFT_SUCCESS;
}

bool isCpu() {
  cl_device_type type = 0;
  clGetDeviceInfo(nativeDevice(), CL_DEVICE_TYPE, sizeof type, &type, nullptr);
  return type & CL_DEVICE_TYPE_CPU;
}

cufftResult scheduleBoth(const Problem &problem, Plan &plan, Tables &tables) {
  if (cufftResult status = check(problem))
    return status;
  int device = 0, sharedBytes = 0, largeBytes = 0, multiprocessors = 0, threads = 0;
  if (cudaGetDevice(&device) ||
      cudaDeviceGetAttribute(&sharedBytes, cudaDevAttrMaxSharedMemoryPerBlock, device) ||
      cudaDeviceGetAttribute(&largeBytes, cudaDevAttrMaxSharedMemoryPerBlockOptin, device) ||
      cudaDeviceGetAttribute(&threads, cudaDevAttrMaxThreadsPerBlock, device) ||
      cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device))
    return CUFFT_SETUP_FAILED;
  unsigned numberBytes = problem.isDouble() ? sizeof(cufftDoubleComplex) : sizeof(cufftComplex);
  // Drivers keep a little shared memory for themselves.
  Machine machine{numberBytes,
                  (std::min(sharedBytes, plainSharedBytes) - 256) / numberBytes,
                  (largeBytes - 256) / numberBytes,
                  static_cast<unsigned>(multiprocessors),
                  static_cast<unsigned>(threads),
                  isCpu()};
  try {
    plan.outOfPlace = schedule(problem, false, machine, tables);
    plan.inPlace = schedule(problem, true, machine, tables);
  } catch (const TooLarge &) {
    return CUFFT_INVALID_SIZE;
  } catch (const std::bad_alloc &) {
    return CUFFT_ALLOC_FAILED;
  }
  plan.largeSharedBytes = machine.largeCapacity * numberBytes;
  return CUFFT_SUCCESS;
}

} // namespace

cufftHandle addPlan() {
  std::lock_guard lock(registry().mutex);
  return registry().plans.try_emplace(++registry().lastHandle).first->first;
}

Plan *findPlan(cufftHandle handle) {
  std::lock_guard lock(registry().mutex);
  auto found = registry().plans.find(handle);
  return found == registry().plans.end() ? nullptr : &found->second;
}

bool removePlan(cufftHandle handle) {
  std::unique_lock lock(registry().mutex);
  auto removed = registry().plans.extract(handle);
  // Freeing its memory waits for the device.
  lock.unlock();
  return !removed.empty();
}

cufftResult makePlan(cufftHandle handle, const Problem &problem, size_t *workBytes) {
  Plan *plan = findPlan(handle);
  if (!plan || plan->type)
    return CUFFT_INVALID_PLAN;
  Tables tables;
  if (cufftResult status = scheduleBoth(problem, *plan, tables))
    return status;
  using Singles = std::vector<std::complex<float>>;
  plan->words = libraries::uploadTable(tables.words);
  plan->numbers =
      problem.isDouble()
          ? libraries::uploadTable(tables.numbers)
          : libraries::uploadTable(Singles(tables.numbers.begin(), tables.numbers.end()));
  bool needsWork = plan->allocatesWork && plan->workBytes() > 0;
  if (needsWork) {
    plan->ownWork = libraries::allocateOnDevice(plan->workBytes());
    plan->work = plan->ownWork.get();
  }
  if (!plan->words || !plan->numbers || (needsWork && !plan->work))
    return CUFFT_ALLOC_FAILED;
  plan->type = problem.type;
  if (workBytes)
    *workBytes = plan->workBytes();
  return CUFFT_SUCCESS;
}

cufftResult measurePlan(const Problem &problem, size_t *workBytes) {
  if (!workBytes)
    return CUFFT_INVALID_VALUE;
  Plan plan;
  Tables tables;
  if (cufftResult status = scheduleBoth(problem, plan, tables))
    return status;
  *workBytes = plan.workBytes();
  return CUFFT_SUCCESS;
}

cufftResult runPlan(cufftHandle handle, cufftType type, void *input, void *output, int direction,
                    const void *(*kernelOf)(const Step &)) {
  Plan *plan = findPlan(handle);
  if (!plan || !plan->type)
    return CUFFT_INVALID_PLAN;
  if (plan->type != type)
    return CUFFT_INVALID_TYPE;
  size_t alignment = type >= CUFFT_Z2Z ? sizeof(cufftDoubleComplex) : sizeof(cufftComplex);
  for (void *data : {input, output})
    if (!data || reinterpret_cast<uintptr_t>(data) % alignment != 0)
      return CUFFT_INVALID_VALUE;
  if (direction != CUFFT_FORWARD && direction != CUFFT_INVERSE)
    return CUFFT_INVALID_VALUE;
  const Schedule &chosen = input == output ? plan->inPlace : plan->outOfPlace;
  if (chosen.workBytes > 0 && !plan->work)
    return CUFFT_NO_WORKSPACE;

  void *buffers[] = {input, output, plan->work};
  auto address = [&](Place place) {
    return static_cast<char *>(buffers[static_cast<int>(place.buffer)]) + place.offset;
  };
  // An inverse is a forward transform that conjugates the program's data on its way in and out.
  auto sign = [&](Place place) { return place.buffer == Buffer::work ? 1 : -direction; };
  for (Step step : chosen.steps) {
    step.pass.input.sign *= sign(step.from);
    step.pass.output.sign *= sign(step.to);
    void *from = address(step.from), *to = address(step.to);
    void *words = plan->words.get(), *numbers = plan->numbers.get();
    void *arguments[] = {static_cast<void *>(&from),
                         static_cast<void *>(&to),
                         static_cast<void *>(&words),
                         static_cast<void *>(&numbers),
                         &step.pass,
                         &step.parts};
    // Plans share kernels, so each asks for the most that any needs.
    if (step.sharedBytes > plainSharedBytes - 256)
      cudaFuncSetAttribute(kernelOf(step), cudaFuncAttributeMaxDynamicSharedMemorySize,
                           plan->largeSharedBytes);
    if (cudaLaunchKernel(kernelOf(step), step.blocks, step.threads, arguments, step.sharedBytes,
                         plan->stream) != cudaSuccess)
      return CUFFT_EXEC_FAILED;
  }
  return CUFFT_SUCCESS;
}

} // namespace cuport::fft
