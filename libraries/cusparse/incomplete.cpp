// The incomplete factorisations csrilu02 and csric02, which keep the matrix's pattern.
#include "descriptors.h"
#include "levels.h"

using namespace cuport::sparse;

namespace cuport::sparse {

struct IncompletePlan : Factorisation {
  /// Negative until the analysis is done.
  Index size = -1;
  int base = 0;
  /// The first row that has no diagonal entry.
  unsigned missingPivot = noRow;
};

} // namespace cuport::sparse

struct csrilu02Info : IncompletePlan {};
struct csric02Info : IncompletePlan {};

namespace {

struct Problem {
  cusparseHandle_t handle;
  int size, entries;
  const cusparseMatDescr *descriptor;
  Values values;
  const int *offsets, *indices;
  IncompletePlan *plan;

  Sparse matrix(cusparseSolvePolicy_t policy) const {
    Sparse a = csrOf(size, size, entries, offsets, indices, baseOf(descriptor));
    a.values = values;
    require(plan);
    upTo(policy, CUSPARSE_SOLVE_POLICY_USE_LEVEL);
    requireArrays(a);
    return a;
  }
};

void forgetZeroPivot(cudaStream_t stream, IncompletePlan &plan) {
  check(cudaMemsetAsync(plan.zeroPivot.resize(1), 0xff, sizeof(unsigned), stream));
}

cusparseStatus_t bufferSize(const Problem &problem, int *bytes) {
  return plainRoutine(problem.handle, [&](cudaStream_t) {
    baseOf(problem.descriptor);
    require(problem.plan && problem.size >= 0 && problem.entries >= 0);
    given(bytes) = tokenBufferBytes;
  });
}

cusparseStatus_t analyse(const Problem &problem, cusparseSolvePolicy_t policy) {
  return plainRoutine(problem.handle, [&](cudaStream_t stream) {
    Sparse a = problem.matrix(policy);
    Triangle triangle = readTriangle(stream, a, true);
    IncompletePlan &plan = *problem.plan;
    plan.size = -1;
    plan.levels.find(stream, triangle);
    plan.diagonals.upload(stream, triangle.diagonals);
    auto missing = std::find(triangle.diagonals.begin(), triangle.diagonals.end(), -1);
    plan.missingPivot =
        missing == triangle.diagonals.end() ? plan.noRow : missing - triangle.diagonals.begin();
    forgetZeroPivot(stream, plan);
    plan.base = a.columnOf.base;
    plan.size = a.rows;
  });
}

cusparseStatus_t factorise(const Problem &problem, cusparseSolvePolicy_t policy,
                           decltype(factorLu) *factor) {
  return plainRoutine(problem.handle, [&](cudaStream_t stream) {
    Sparse a = problem.matrix(policy);
    require(problem.plan->size == a.rows);
    if (a.entries == 0)
      return;
    forgetZeroPivot(stream, *problem.plan);
    factor(stream, *problem.plan, a);
  });
}

cusparseStatus_t zeroPivot(cusparseHandle_t handle, const IncompletePlan *plan, int *position) {
  return plainRoutine(handle, [&](cudaStream_t stream) {
    require(given(plan).size >= 0 && position);
    requireNoCapture(stream);
    unsigned row = std::min(plan->missingPivot, download<unsigned>(stream, plan->zeroPivot, 1)[0]);
    int answer = row == plan->noRow ? -1 : int(row) + plan->base;
    deliver(handle, position, &answer, sizeof answer);
    check(cudaStreamSynchronize(stream));
    require(answer < 0, CUSPARSE_STATUS_ZERO_PIVOT);
  });
}

cusparseStatus_t setBoost(cusparseHandle_t handle, IncompletePlan *plan, bool boosts,
                          const double *tolerance, Values boost) {
  return plainRoutine(handle, [&](cudaStream_t) {
    require(plan && (!boosts || (tolerance && boost.at)));
    plan->boosts = boosts;
    plan->tolerance = boosts ? factorAt(handle, tolerance, CUDA_R_64F) : Factor();
    plan->boost = boosts ? factorAt(handle, boost.at, boost.type) : Factor();
  });
}

} // namespace

cusparseStatus_t cusparseCreateCsrilu02Info(csrilu02Info_t *plan) { return create(plan); }
cusparseStatus_t cusparseDestroyCsrilu02Info(csrilu02Info_t plan) { return destroy(plan); }
cusparseStatus_t cusparseCreateCsric02Info(csric02Info_t *plan) { return create(plan); }
cusparseStatus_t cusparseDestroyCsric02Info(csric02Info_t plan) { return destroy(plan); }

cusparseStatus_t cusparseXcsrilu02_zeroPivot(cusparseHandle_t handle, csrilu02Info_t plan,
                                             int *position) {
  return zeroPivot(handle, plan, position);
}

cusparseStatus_t cusparseXcsric02_zeroPivot(cusparseHandle_t handle, csric02Info_t plan,
                                            int *position) {
  return zeroPivot(handle, plan, position);
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CUPORT_STEP(Name, Value, Plan, ...)                                                        \
  cusparseStatus_t Name(cusparseHandle_t handle, int size, int entries, cusparseMatDescr_t matrix, \
                        Value *values, const int *offsets, const int *indices, Plan plan,          \
                        __VA_ARGS__)
#define CUPORT_PROBLEM                                                                             \
  Problem { handle, size, entries, matrix, valuesOf(values), offsets, indices, plan }

#define CUPORT_STEPS(Name, Value, Plan, factor)                                                    \
  CUPORT_STEP(Name##_bufferSize, Value, Plan, int *bytes) {                                        \
    return bufferSize(CUPORT_PROBLEM, bytes);                                                      \
  }                                                                                                \
  CUPORT_STEP(Name##_analysis, const Value, Plan, cusparseSolvePolicy_t policy, void *) {          \
    return analyse(CUPORT_PROBLEM, policy);                                                        \
  }                                                                                                \
  CUPORT_STEP(Name, Value, Plan, cusparseSolvePolicy_t policy, void *) {                           \
    return factorise(CUPORT_PROBLEM, policy, factor);                                              \
  }

#define CUPORT_INCOMPLETE(Letter, Value)                                                           \
  CUPORT_STEPS(cusparse##Letter##csrilu02, Value, csrilu02Info_t, factorLu)                        \
  CUPORT_STEPS(cusparse##Letter##csric02, Value, csric02Info_t, factorCholesky)                    \
  cusparseStatus_t cusparse##Letter##csrilu02_numericBoost(                                        \
      cusparseHandle_t handle, csrilu02Info_t plan, int enable, double *tolerance, Value *boost) { \
    return setBoost(handle, plan, enable, tolerance, valuesOf(boost));                             \
  }
// NOLINTEND(bugprone-macro-parentheses)
CUPORT_SPARSE_TYPES(CUPORT_INCOMPLETE)
