// cuFFT's calls for plans.
#include "libraries/cufft/plan.h"

using namespace cuport::fft;

namespace {

Problem dense(std::vector<long long> lengths, cufftType type, int batch = 1) {
  return {std::move(lengths), type, batch, {}, {}};
}

cufftResult newPlan(cufftHandle *handle, const Problem &problem) {
  if (!handle)
    return CUFFT_INVALID_VALUE;
  *handle = addPlan();
  cufftResult status = makePlan(*handle, problem, nullptr);
  if (status != CUFFT_SUCCESS)
    removePlan(*handle);
  return status;
}

cufftResult measureFor(cufftHandle handle, const Problem &problem, size_t *workBytes) {
  return findPlan(handle) ? measurePlan(problem, workBytes) : CUFFT_INVALID_PLAN;
}

template <class Change> cufftResult change(cufftHandle handle, Change apply) {
  Plan *plan = findPlan(handle);
  if (plan)
    apply(*plan);
  return plan ? CUFFT_SUCCESS : CUFFT_INVALID_PLAN;
}

template <class T> cufftResult answer(T *result, T value) {
  if (result)
    *result = value;
  return result ? CUFFT_SUCCESS : CUFFT_INVALID_VALUE;
}

} // namespace

cufftResult cufftGetVersion(int *version) { return answer(version, CUFFT_VERSION); }

cufftResult cufftGetProperty(libraryPropertyType type, int *value) {
  const int parts[] = {CUFFT_VER_MAJOR, CUFFT_VER_MINOR, CUFFT_VER_PATCH};
  return static_cast<unsigned>(type) > PATCH_LEVEL ? CUFFT_INVALID_TYPE
                                                   : answer(value, parts[type]);
}

cufftResult cufftCreate(cufftHandle *plan) { return answer(plan, plan ? addPlan() : 0); }

cufftResult cufftDestroy(cufftHandle plan) {
  return removePlan(plan) ? CUFFT_SUCCESS : CUFFT_INVALID_PLAN;
}

cufftResult cufftSetStream(cufftHandle handle, cudaStream_t stream) {
  return change(handle, [&](Plan &plan) { plan.stream = stream; });
}

cufftResult cufftSetAutoAllocation(cufftHandle handle, int allocates) {
  return change(handle, [&](Plan &plan) { plan.allocatesWork = allocates; });
}

cufftResult cufftSetWorkArea(cufftHandle handle, void *area) {
  return change(handle, [&](Plan &plan) {
    plan.ownWork.reset();
    plan.work = area;
  });
}

cufftResult cufftGetSize(cufftHandle handle, size_t *workBytes) {
  Plan *plan = findPlan(handle);
  return plan && plan->type ? answer(workBytes, plan->workBytes()) : CUFFT_INVALID_PLAN;
}

// Each form of a problem has the same calls. Its parameters and its Problem are given in
// parentheses.
#define UNWRAP(...) __VA_ARGS__
#define CALLS_ON_HANDLE(form, parameters, problem)                                                 \
  cufftResult cufftMakePlan##form(cufftHandle handle, UNWRAP parameters, size_t *workBytes) {      \
    return makePlan(handle, problem, workBytes);                                                   \
  }                                                                                                \
  cufftResult cufftGetSize##form(cufftHandle handle, UNWRAP parameters, size_t *workBytes) {       \
    return measureFor(handle, problem, workBytes);                                                 \
  }
#define CALLS(form, parameters, problem)                                                           \
  CALLS_ON_HANDLE(form, parameters, problem)                                                       \
  cufftResult cufftPlan##form(cufftHandle *handle, UNWRAP parameters) {                            \
    return newPlan(handle, problem);                                                               \
  }                                                                                                \
  cufftResult cufftEstimate##form(UNWRAP parameters, size_t *workBytes) {                          \
    return measurePlan(problem, workBytes);                                                        \
  }

CALLS(1d, (int nx, cufftType type, int batch), (dense({nx}, type, batch)))
CALLS(2d, (int nx, int ny, cufftType type), (dense({nx, ny}, type)))
CALLS(3d, (int nx, int ny, int nz, cufftType type), (dense({nx, ny, nz}, type)))
CALLS(Many,
      (int rank, int *n, int *inembed, int istride, int idist, int *onembed, int ostride, int odist,
       cufftType type, int batch),
      (problemOf(rank, n, inembed, istride, idist, onembed, ostride, odist, type, batch)))
CALLS_ON_HANDLE(Many64,
                (int rank, long long *n, long long *inembed, long long istride, long long idist,
                 long long *onembed, long long ostride, long long odist, cufftType type,
                 long long batch),
                (problemOf(rank, n, inembed, istride, idist, onembed, ostride, odist, type, batch)))
