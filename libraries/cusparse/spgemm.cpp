// SpGEMM and csrgeam2, whose results are sparse.
#include "descriptors.h"
#include "products.h"
#include "rearrange.h"
#include "sparse_results.h"

using namespace cuport::sparse;

struct cusparseSpGEMMDescr : Terms {
  /// The values of `a b`, from `cusparseSpGEMM_compute` until `cusparseSpGEMM_copy`.
  DeviceArray<char> sums;
  bool hasSums = false;
};

namespace {

/// Checks what every step of a product is given, and runs `step`.
template <class Step>
cusparseStatus_t productStep(cusparseHandle_t handle, cusparseOperation_t onA,
                             cusparseOperation_t onB, const Sparse *a, const Sparse *b,
                             const Sparse *c, cusparseSpGEMMAlg_t algorithm,
                             cusparseSpGEMMDescr_t plan, Step step) {
  return routine(handle, [&](cudaStream_t stream) {
    require(plan);
    upTo(algorithm, CUSPARSE_SPGEMM_ALG3);
    for (const Sparse &matrix : {applied(onA, a), applied(onB, b), given(c)})
      requireSupport(matrix.isCompressed && !matrix.isTransposed &&
                     matrix.values.type == c->values.type);
    requireSupport(!a->isTransposed && !b->isTransposed);
    require(a->columns == b->rows && a->rows == c->rows && b->columns == c->columns);
    requireSupport(double(c->rows) * double(c->columns) < 0x1p62);
    requireArrays(*a);
    requireArrays(*b);
    step(stream);
  });
}

Scaling productScaling(cusparseHandle_t handle, const void *alpha, const void *beta,
                       const Sparse &c, cudaDataType type) {
  requireSupport(type == c.values.type && isFloating(type));
  return scalingOf(handle, alpha, beta, type);
}

/// A step is called first without a buffer, to ask for its size.
bool isQuestion(size_t *bytes, const void *buffer) {
  require(bytes);
  if (!buffer)
    *bytes = tokenBufferBytes;
  return !buffer;
}

void countTerms(cudaStream_t stream, cusparseSpGEMMDescr &plan, const Sparse &a, const Sparse &b) {
  plan.hasSums = false;
  if (a.entries > 0 && b.entries > 0)
    plan.count(stream, a, b);
  else
    plan.count(stream, Sparse(), b);
}

void findEntries(cudaStream_t stream, cusparseSpGEMMDescr &plan, const Sparse &a, const Sparse &b,
                 cusparseSpMatDescr &c) {
  require(plan.terms >= 0);
  plan.sort(stream, a, b);
  requireRoom(c, plan.entries);
  c.entries = plan.entries;
  c.tiles = nullptr;
  Sparse offsetsOnly = c;
  offsetsOnly.columnOf = {};
  plan.writePattern(stream, offsetsOnly);
}

void requireResult(const cusparseSpGEMMDescr &plan, const Sparse &c) {
  require(plan.entries == c.entries);
  requireArrays(c);
}

Sparse addend(int rows, int columns, const cusparseMatDescr *descriptor, int entries,
              const int *offsets, const int *indices, Values values = {}) {
  Sparse matrix = csrOf(rows, columns, entries, offsets, indices, baseOf(descriptor));
  require(offsets || rows == 0);
  matrix.values = values;
  return matrix;
}

} // namespace

cusparseStatus_t cusparseSpGEMM_createDescr(cusparseSpGEMMDescr_t *plan) { return create(plan); }
cusparseStatus_t cusparseSpGEMM_destroyDescr(cusparseSpGEMMDescr_t plan) { return destroy(plan); }

cusparseStatus_t cusparseSpGEMM_getNumProducts(cusparseSpGEMMDescr_t plan, int64_t *products) {
  return guarded([&] {
    require(given(plan).terms >= 0);
    given(products) = plan->terms;
  });
}

#define CUPORT_SPGEMM_PARAMETERS                                                                   \
  cusparseHandle_t handle, cusparseOperation_t opA, cusparseOperation_t opB, const void *alpha,    \
      cusparseConstSpMatDescr_t a, cusparseConstSpMatDescr_t b, const void *beta,                  \
      cusparseSpMatDescr_t c, cudaDataType type, cusparseSpGEMMAlg_t algorithm,                    \
      cusparseSpGEMMDescr_t plan

cusparseStatus_t cusparseSpGEMM_workEstimation(CUPORT_SPGEMM_PARAMETERS, size_t *bytes,
                                               void *buffer) {
  return productStep(handle, opA, opB, a, b, c, algorithm, plan, [&](cudaStream_t stream) {
    productScaling(handle, alpha, beta, *c, type);
    if (!isQuestion(bytes, buffer))
      countTerms(stream, *plan, *a, *b);
  });
}

cusparseStatus_t cusparseSpGEMM_estimateMemory(CUPORT_SPGEMM_PARAMETERS, float fraction,
                                               size_t *bytes, void *buffer, size_t *computeBytes) {
  return productStep(handle, opA, opB, a, b, c, algorithm, plan, [&](cudaStream_t) {
    productScaling(handle, alpha, beta, *c, type);
    require(algorithm != CUSPARSE_SPGEMM_ALG3 || (fraction > 0 && fraction <= 1));
    if (!isQuestion(bytes, buffer))
      given(computeBytes) = tokenBufferBytes;
  });
}

cusparseStatus_t cusparseSpGEMM_compute(CUPORT_SPGEMM_PARAMETERS, size_t *bytes, void *buffer) {
  return productStep(handle, opA, opB, a, b, c, algorithm, plan, [&](cudaStream_t stream) {
    productScaling(handle, alpha, beta, *c, type);
    if (isQuestion(bytes, buffer))
      return;
    findEntries(stream, *plan, *a, *b, *c);
    plan->sum(stream, {{1}, {0}, type}, *a, *b,
              {plan->sums.resize(c->entries * bytesOf(type)), type});
    plan->hasSums = true;
  });
}

cusparseStatus_t cusparseSpGEMM_copy(CUPORT_SPGEMM_PARAMETERS) {
  return productStep(handle, opA, opB, a, b, c, algorithm, plan, [&](cudaStream_t stream) {
    Scaling scaling = productScaling(handle, alpha, beta, *c, type);
    require(plan->hasSums);
    requireResult(*plan, *c);
    plan->writePattern(stream, *c);
    combine(stream, scaling, Dense{c->entries, 1, {plan->sums, type}}, {c->entries, 1, c->values});
  });
}

#define CUPORT_REUSE_PARAMETERS                                                                    \
  cusparseHandle_t handle, cusparseOperation_t opA, cusparseOperation_t opB,                       \
      cusparseConstSpMatDescr_t a, cusparseConstSpMatDescr_t b, cusparseSpMatDescr_t c,            \
      cusparseSpGEMMAlg_t algorithm, cusparseSpGEMMDescr_t plan

cusparseStatus_t cusparseSpGEMMreuse_workEstimation(CUPORT_REUSE_PARAMETERS, size_t *bytes,
                                                    void *buffer) {
  return productStep(handle, opA, opB, a, b, c, algorithm, plan, [&](cudaStream_t stream) {
    if (!isQuestion(bytes, buffer))
      countTerms(stream, *plan, *a, *b);
  });
}

cusparseStatus_t cusparseSpGEMMreuse_nnz(CUPORT_REUSE_PARAMETERS, size_t *bytes2, void *buffer2,
                                         size_t *bytes3, void *buffer3, size_t *bytes4,
                                         void *buffer4) {
  return productStep(handle, opA, opB, a, b, c, algorithm, plan, [&](cudaStream_t stream) {
    int questions =
        isQuestion(bytes2, buffer2) + isQuestion(bytes3, buffer3) + isQuestion(bytes4, buffer4);
    if (questions == 0)
      findEntries(stream, *plan, *a, *b, *c);
  });
}

cusparseStatus_t cusparseSpGEMMreuse_copy(CUPORT_REUSE_PARAMETERS, size_t *bytes, void *buffer) {
  return productStep(handle, opA, opB, a, b, c, algorithm, plan, [&](cudaStream_t stream) {
    if (isQuestion(bytes, buffer))
      return;
    requireResult(*plan, *c);
    plan->writePattern(stream, *c);
  });
}

cusparseStatus_t cusparseSpGEMMreuse_compute(CUPORT_SPGEMM_PARAMETERS) {
  return productStep(handle, opA, opB, a, b, c, algorithm, plan, [&](cudaStream_t stream) {
    requireResult(*plan, *c);
    plan->sum(stream, productScaling(handle, alpha, beta, *c, type), *a, *b, c->values);
  });
}

cusparseStatus_t cusparseXcsrgeam2Nnz(cusparseHandle_t handle, int rows, int columns,
                                      cusparseMatDescr_t a, int entriesA, const int *offsetsA,
                                      const int *indicesA, cusparseMatDescr_t b, int entriesB,
                                      const int *offsetsB, const int *indicesB,
                                      cusparseMatDescr_t c, int *offsetsC, int *entriesC, void *) {
  return plainRoutine(handle, [&](cudaStream_t stream) {
    Sparse left = addend(rows, columns, a, entriesA, offsetsA, indicesA);
    Sparse right = addend(rows, columns, b, entriesB, offsetsB, indicesB);
    Sparse sum = addend(rows, columns, c, 0, offsetsC, nullptr);
    Temporary<Index> offsets(stream, rows + 1LL);
    findSumOffsets(stream, left, right, offsets);
    if (offsetsC)
      copyIndices(stream, sum.rowData, wide(offsets), rows + 1LL);
    if (entriesC)
      deliver(handle, entriesC, offsets + rows, sizeof(int));
  });
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CUPORT_GEAM(Letter, Value)                                                                 \
  cusparseStatus_t cusparse##Letter##csrgeam2_bufferSizeExt(                                       \
      cusparseHandle_t handle, int rows, int columns, const Value *, cusparseMatDescr_t a,         \
      int entriesA, const Value *, const int *, const int *, const Value *, cusparseMatDescr_t b,  \
      int entriesB, const Value *, const int *, const int *, cusparseMatDescr_t c, const Value *,  \
      const int *, const int *, size_t *bytes) {                                                   \
    return plainRoutine(handle, [&](cudaStream_t) {                                                \
      require(a && b && c && rows >= 0 && columns >= 0 && entriesA >= 0 && entriesB >= 0);         \
      given(bytes) = tokenBufferBytes;                                                             \
    });                                                                                            \
  }                                                                                                \
  cusparseStatus_t cusparse##Letter##csrgeam2(                                                     \
      cusparseHandle_t handle, int rows, int columns, const Value *alpha, cusparseMatDescr_t a,    \
      int entriesA, const Value *valuesA, const int *offsetsA, const int *indicesA,                \
      const Value *beta, cusparseMatDescr_t b, int entriesB, const Value *valuesB,                 \
      const int *offsetsB, const int *indicesB, cusparseMatDescr_t c, Value *valuesC,              \
      int *offsetsC, int *indicesC, void *) {                                                      \
    return plainRoutine(handle, [&](cudaStream_t stream) {                                         \
      Sparse left = addend(rows, columns, a, entriesA, offsetsA, indicesA, valuesOf(valuesA));     \
      Sparse right = addend(rows, columns, b, entriesB, offsetsB, indicesB, valuesOf(valuesB));    \
      Sparse sum = addend(rows, columns, c, std::max(entriesA, entriesB), offsetsC, indicesC,      \
                          valuesOf(valuesC));                                                      \
      for (const Sparse &matrix : {left, right, sum})                                              \
        requireArrays(matrix);                                                                     \
      add(stream, scalingOf(handle, alpha, beta, typeOf<Value>), left, right, sum);                \
    });                                                                                            \
  }
// NOLINTEND(bugprone-macro-parentheses)
CUPORT_SPARSE_TYPES(CUPORT_GEAM)
