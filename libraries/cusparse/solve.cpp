// SpSV and SpSM.
#include "descriptors.h"
#include "levels.h"
#include "rearrange.h"

#include <memory>

using namespace cuport::sparse;

namespace cuport::sparse {

struct SolvePlan {
  /// There once the analysis is done.
  std::unique_ptr<Solver> solver;
};

} // namespace cuport::sparse

struct cusparseSpSVDescr : SolvePlan {};
struct cusparseSpSMDescr : SolvePlan {};

namespace {

/// The arguments of every step of a solve.
struct System {
  cusparseHandle_t handle;
  cusparseOperation_t onA, onB;
  const void *alpha;
  const cusparseSpMatDescr *a;
  const Dense *b, *c;
  cudaDataType type;
  int algorithm;
  SolvePlan *plan;
};

void requireValid(const System &system) {
  Sparse a = applied(system.onA, system.a);
  require(system.plan && system.alpha && system.algorithm == 0 && a.rows == a.columns);
  requireSupport(isFloating(system.type) && a.values.type == system.type);
}

void takeValues(cudaStream_t stream, Solver &solver, void *values) {
  gather(stream, solver.values, {values, solver.type}, wide(solver.origins), solver.entries);
  gather(stream, solver.diagonal, {values, solver.type}, wide(solver.diagonalOrigins), solver.size);
}

cusparseStatus_t bufferSize(const System &system, size_t *bytes) {
  return routine(system.handle, [&](cudaStream_t) {
    requireValid(system);
    given(bytes) = tokenBufferBytes;
  });
}

cusparseStatus_t analyse(const System &system) {
  return routine(system.handle, [&](cudaStream_t stream) {
    requireValid(system);
    Sparse a = applied(system.onA, system.a);
    requireArrays(a);
    // The fill mode speaks of the matrix, whose triangles CSC stores the other way round.
    bool isLower = (system.a->fill == CUSPARSE_FILL_MODE_LOWER) != system.a->isTransposed;
    Triangle triangle = readTriangle(stream, a, isLower);

    system.plan->solver.reset();
    auto solver = std::make_unique<Solver>();
    solver->size = a.rows;
    solver->entries = Index(triangle.columns.size());
    solver->type = system.type;
    solver->isConjugated = a.values.isConjugated;
    solver->hasUnitDiagonal = system.a->diagonal == CUSPARSE_DIAG_TYPE_UNIT;
    solver->levels.find(stream, triangle);
    solver->offsets.upload(stream, triangle.offsets);
    solver->columns.upload(stream, triangle.columns);
    solver->origins.upload(stream, triangle.origins);
    solver->diagonalOrigins.upload(stream, triangle.diagonals);
    solver->values.resize(solver->entries * bytesOf(system.type));
    solver->diagonal.resize(solver->size * bytesOf(system.type));
    takeValues(stream, *solver, a.values.at);
    system.plan->solver = std::move(solver);
  });
}

cusparseStatus_t solveSystem(const System &system) {
  return routine(system.handle, [&](cudaStream_t stream) {
    requireValid(system);
    require(system.plan->solver != nullptr, CUSPARSE_STATUS_NOT_INITIALIZED);
    const Solver &solver = *system.plan->solver;
    Dense b = applied(system.onB, system.b), c = given(system.c);
    require(b.rows == solver.size && c.rows == solver.size && b.columns == c.columns);
    requireValues(b);
    requireValues(c);
    for (cudaDataType type : {b.values.type, c.values.type, system.type})
      requireSupport(type == solver.type);
    solve(stream, solver, factorAt(system.handle, system.alpha, system.type), b, c);
  });
}

cusparseStatus_t update(cusparseHandle_t handle, SolvePlan *plan, void *values, int part) {
  return routine(handle, [&](cudaStream_t stream) {
    Solver &solver = given(given(plan).solver.get());
    require(values);
    if (upTo<int>(part, CUSPARSE_SPSV_UPDATE_DIAGONAL) == CUSPARSE_SPSV_UPDATE_GENERAL)
      takeValues(stream, solver, values);
    else
      copy(stream, solver.diagonal, values, solver.size * bytesOf(solver.type));
  });
}

} // namespace

#define CUPORT_SOLVE(Name, parameters, system)                                                     \
  cusparseStatus_t cusparse##Name##_createDescr(cusparse##Name##Descr_t *plan) {                   \
    return create(plan);                                                                           \
  }                                                                                                \
  cusparseStatus_t cusparse##Name##_destroyDescr(cusparse##Name##Descr_t plan) {                   \
    return destroy(plan);                                                                          \
  }                                                                                                \
  cusparseStatus_t cusparse##Name##_bufferSize(parameters, size_t *bytes) {                        \
    return bufferSize(system, bytes);                                                              \
  }                                                                                                \
  cusparseStatus_t cusparse##Name##_analysis(parameters, void *) { return analyse(system); }       \
  cusparseStatus_t cusparse##Name##_solve(parameters) { return solveSystem(system); }              \
  cusparseStatus_t cusparse##Name##_updateMatrix(cusparseHandle_t handle,                          \
                                                 cusparse##Name##Descr_t plan, void *values,       \
                                                 cusparse##Name##Update_t part) {                  \
    return update(handle, plan, values, part);                                                     \
  }

#define CUPORT_SPSV_PARAMETERS                                                                     \
  cusparseHandle_t handle, cusparseOperation_t op, const void *alpha, cusparseConstSpMatDescr_t a, \
      cusparseConstDnVecDescr_t x, cusparseDnVecDescr_t y, cudaDataType type,                      \
      cusparseSpSVAlg_t algorithm, cusparseSpSVDescr_t plan
#define CUPORT_SPSM_PARAMETERS                                                                     \
  cusparseHandle_t handle, cusparseOperation_t opA, cusparseOperation_t opB, const void *alpha,    \
      cusparseConstSpMatDescr_t a, cusparseConstDnMatDescr_t b, cusparseDnMatDescr_t c,            \
      cudaDataType type, cusparseSpSMAlg_t algorithm, cusparseSpSMDescr_t plan

CUPORT_SOLVE(SpSV, CUPORT_SPSV_PARAMETERS,
             (System{handle, op, CUSPARSE_OPERATION_NON_TRANSPOSE, alpha, a, x, y, type, algorithm,
                     plan}))
CUPORT_SOLVE(SpSM, CUPORT_SPSM_PARAMETERS,
             (System{handle, opA, opB, alpha, a, b, c, type, algorithm, plan}))
