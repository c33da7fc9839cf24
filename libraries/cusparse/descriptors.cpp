// The descriptors of the generic routines.
#include "descriptors.h"

using namespace cuport::sparse;

namespace {

Values valuesAt(const void *at, cudaDataType type) {
  require(bytesOf(type) > 0);
  return {const_cast<void *>(at), type};
}

Indices indicesAt(const void *at, cusparseIndexType_t type, cusparseIndexBase_t base,
                  Index largest) {
  require(type >= CUSPARSE_INDEX_16U && type <= CUSPARSE_INDEX_64I);
  requireSupport(type != CUSPARSE_INDEX_16U);
  require(type == CUSPARSE_INDEX_64I || largest <= INT32_MAX);
  return {const_cast<void *>(at), type == CUSPARSE_INDEX_64I, upTo(base, CUSPARSE_INDEX_BASE_ONE)};
}

cusparseIndexType_t indexTypeOf(Indices indices) {
  return indices.isWide ? CUSPARSE_INDEX_64I : CUSPARSE_INDEX_32I;
}

cusparseFormat_t formatOf(const Sparse &matrix) {
  if (!matrix.isCompressed)
    return CUSPARSE_FORMAT_COO;
  return matrix.isTransposed ? CUSPARSE_FORMAT_CSC : CUSPARSE_FORMAT_CSR;
}

template <class Descriptor> Descriptor &inFormat(Descriptor *matrix, cusparseFormat_t format) {
  require(formatOf(given(matrix)) == format);
  return *matrix;
}

/// Sets the results of a getter, given in turn with their values, unless one of them is null.
inline void answer() {}
template <class To, class Value, class... Rest> void answer(To *to, Value value, Rest... rest) {
  require(to);
  answer(rest...);
  *to = To(value);
}

template <class Descriptor, class Make> cusparseStatus_t describe(Descriptor **made, Make make) {
  return guarded([&] {
    require(made);
    *made = new Descriptor{make()};
  });
}

Sparse sparseOf(cusparseFormat_t format, int64_t rows, int64_t columns, int64_t entries,
                const void *rowData, const void *indices, const void *values,
                cusparseIndexType_t rowType, cusparseIndexType_t indexType,
                cusparseIndexBase_t base, cudaDataType type) {
  require(rows >= 0 && columns >= 0 && entries >= 0);
  require(double(entries) <= double(rows) * double(columns));
  bool isCompressed = format != CUSPARSE_FORMAT_COO, isTransposed = format == CUSPARSE_FORMAT_CSC;
  if (isTransposed)
    std::swap(rows, columns);
  return {rows,
          columns,
          entries,
          indicesAt(rowData, rowType, base, isCompressed ? entries : rows),
          indicesAt(indices, indexType, base, columns),
          valuesAt(values, type),
          isCompressed,
          isTransposed};
}

template <class Void>
cusparseStatus_t getSparse(cusparseFormat_t format, const Sparse *matrix, int64_t *rows,
                           int64_t *columns, int64_t *entries, Void **rowData, Void **indices,
                           Void **values, cusparseIndexType_t *rowType,
                           cusparseIndexType_t *indexType, cusparseIndexBase_t *base,
                           cudaDataType *type) {
  return guarded([&] {
    const Sparse &a = inFormat(matrix, format);
    answer(rows, a.height(), columns, a.width(), entries, a.entries, rowData, a.rowData.at, indices,
           a.columnOf.at, values, a.values.at, rowType, indexTypeOf(a.rowData), indexType,
           indexTypeOf(a.columnOf), base, a.columnOf.base, type, a.values.type);
  });
}

cusparseStatus_t setPointers(cusparseFormat_t format, cusparseSpMatDescr_t matrix, void *rowData,
                             void *indices, void *values) {
  return guarded([&] {
    cusparseSpMatDescr &changed = inFormat(matrix, format);
    changed.rowData.at = rowData;
    changed.columnOf.at = indices;
    changed.values.at = values;
    changed.tiles = nullptr;
  });
}

cusparseStatus_t setBatches(cusparseFormat_t format, cusparseSpMatDescr_t matrix, int count,
                            Index rowDataStride, Index entryStride) {
  return guarded([&] {
    Sparse &a = inFormat(matrix, format);
    require(count > 0 && rowDataStride >= 0 && entryStride >= 0);
    a.batches = count;
    a.rowDataStride = count > 1 ? rowDataStride : 0;
    a.entryStride = count > 1 ? entryStride : 0;
  });
}

cusparseDnMatDescr denseOf(int64_t rows, int64_t columns, int64_t leading, const void *values,
                           cudaDataType type, cusparseOrder_t order) {
  bool byRows = order == CUSPARSE_ORDER_ROW;
  require(byRows || order == CUSPARSE_ORDER_COL);
  require(rows >= 0 && columns >= 0 && leading >= (byRows ? columns : rows));
  return {{rows, columns, valuesAt(values, type), byRows ? leading : 1, byRows ? 1 : leading},
          order};
}

} // namespace

// Each of these has a form for constant operands, which differs only in its types.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define CUPORT_COMPRESSED(Const, Void, Format, format)                                             \
  cusparseStatus_t cusparseCreate##Const##Format(                                                  \
      cusparse##Const##SpMatDescr_t *matrix, int64_t rows, int64_t columns, int64_t entries,       \
      Void *offsets, Void *indices, Void *values, cusparseIndexType_t offsetType,                  \
      cusparseIndexType_t indexType, cusparseIndexBase_t base, cudaDataType type) {                \
    return describe(matrix, [&] {                                                                  \
      return sparseOf(format, rows, columns, entries, offsets, indices, values, offsetType,        \
                      indexType, base, type);                                                      \
    });                                                                                            \
  }                                                                                                \
  cusparseStatus_t cusparse##Const##Format##Get(                                                   \
      cusparse##Const##SpMatDescr_t matrix, int64_t *rows, int64_t *columns, int64_t *entries,     \
      Void **offsets, Void **indices, Void **values, cusparseIndexType_t *offsetType,              \
      cusparseIndexType_t *indexType, cusparseIndexBase_t *base, cudaDataType *type) {             \
    return getSparse(format, matrix, rows, columns, entries, offsets, indices, values, offsetType, \
                     indexType, base, type);                                                       \
  }

#define CUPORT_DESCRIPTORS(Const, Void)                                                            \
  CUPORT_COMPRESSED(Const, Void, Csr, CUSPARSE_FORMAT_CSR)                                         \
  CUPORT_COMPRESSED(Const, Void, Csc, CUSPARSE_FORMAT_CSC)                                         \
  cusparseStatus_t cusparseCreate##Const##Coo(                                                     \
      cusparse##Const##SpMatDescr_t *matrix, int64_t rows, int64_t columns, int64_t entries,       \
      Void *rowIndices, Void *columnIndices, Void *values, cusparseIndexType_t indexType,          \
      cusparseIndexBase_t base, cudaDataType type) {                                               \
    return describe(matrix, [&] {                                                                  \
      return sparseOf(CUSPARSE_FORMAT_COO, rows, columns, entries, rowIndices, columnIndices,      \
                      values, indexType, indexType, base, type);                                   \
    });                                                                                            \
  }                                                                                                \
  cusparseStatus_t cusparse##Const##CooGet(                                                        \
      cusparse##Const##SpMatDescr_t matrix, int64_t *rows, int64_t *columns, int64_t *entries,     \
      Void **rowIndices, Void **columnIndices, Void **values, cusparseIndexType_t *indexType,      \
      cusparseIndexBase_t *base, cudaDataType *type) {                                             \
    return getSparse(CUSPARSE_FORMAT_COO, matrix, rows, columns, entries, rowIndices,              \
                     columnIndices, values, indexType, indexType, base, type);                     \
  }                                                                                                \
  cusparseStatus_t cusparseCreate##Const##SpVec(                                                   \
      cusparse##Const##SpVecDescr_t *vector, int64_t size, int64_t entries, Void *indices,         \
      Void *values, cusparseIndexType_t indexType, cusparseIndexBase_t base, cudaDataType type) {  \
    return describe(vector, [&] {                                                                  \
      return sparseOf(CUSPARSE_FORMAT_CSR, 1, size, entries, nullptr, indices, values, indexType,  \
                      indexType, base, type);                                                      \
    });                                                                                            \
  }                                                                                                \
  cusparseStatus_t cusparse##Const##SpVecGet(cusparse##Const##SpVecDescr_t vector, int64_t *size,  \
                                             int64_t *entries, Void **indices, Void **values,      \
                                             cusparseIndexType_t *indexType,                       \
                                             cusparseIndexBase_t *base, cudaDataType *type) {      \
    int64_t rows = 0;                                                                              \
    Void *offsets = nullptr;                                                                       \
    return getSparse(CUSPARSE_FORMAT_CSR, vector, &rows, size, entries, &offsets, indices, values, \
                     indexType, indexType, base, type);                                            \
  }                                                                                                \
  cusparseStatus_t cusparseCreate##Const##DnVec(cusparse##Const##DnVecDescr_t *vector,             \
                                                int64_t size, Void *values, cudaDataType type) {   \
    return describe(                                                                               \
        vector, [&] { return Dense(denseOf(size, 1, size, values, type, CUSPARSE_ORDER_COL)); });  \
  }                                                                                                \
  cusparseStatus_t cusparse##Const##DnVecGet(cusparse##Const##DnVecDescr_t vector, int64_t *size,  \
                                             Void **values, cudaDataType *type) {                  \
    return guarded([&] {                                                                           \
      const Dense &x = given(vector);                                                              \
      answer(size, x.rows, values, x.values.at, type, x.values.type);                              \
    });                                                                                            \
  }                                                                                                \
  cusparseStatus_t cusparseCreate##Const##DnMat(                                                   \
      cusparse##Const##DnMatDescr_t *matrix, int64_t rows, int64_t columns, int64_t leading,       \
      Void *values, cudaDataType type, cusparseOrder_t order) {                                    \
    return describe(matrix, [&] { return denseOf(rows, columns, leading, values, type, order); }); \
  }                                                                                                \
  cusparseStatus_t cusparse##Const##DnMatGet(cusparse##Const##DnMatDescr_t matrix, int64_t *rows,  \
                                             int64_t *columns, int64_t *leading, Void **values,    \
                                             cudaDataType *type, cusparseOrder_t *order) {         \
    return guarded([&] {                                                                           \
      const cusparseDnMatDescr &a = given(matrix);                                                 \
      answer(rows, a.rows, columns, a.columns, leading,                                            \
             a.order == CUSPARSE_ORDER_ROW ? a.rowStride : a.columnStride, values, a.values.at,    \
             type, a.values.type, order, a.order);                                                 \
    });                                                                                            \
  }

#define CUPORT_VALUES(Kind)                                                                        \
  cusparseStatus_t cusparseDestroy##Kind(cusparseConst##Kind##Descr_t operand) {                   \
    return destroy(operand);                                                                       \
  }                                                                                                \
  cusparseStatus_t cusparse##Kind##GetValues(cusparse##Kind##Descr_t operand, void **values) {     \
    return guarded([&] { answer(values, given(operand).values.at); });                             \
  }                                                                                                \
  cusparseStatus_t cusparseConst##Kind##GetValues(cusparseConst##Kind##Descr_t operand,            \
                                                  const void **values) {                           \
    return guarded([&] { answer(values, given(operand).values.at); });                             \
  }                                                                                                \
  cusparseStatus_t cusparse##Kind##SetValues(cusparse##Kind##Descr_t operand, void *values) {      \
    return guarded([&] { given(operand).values.at = values; });                                    \
  }
// NOLINTEND(bugprone-macro-parentheses)

CUPORT_DESCRIPTORS(, void)
CUPORT_DESCRIPTORS(Const, const void)
CUPORT_VALUES(DnVec)
CUPORT_VALUES(DnMat)
CUPORT_VALUES(SpVec)
CUPORT_VALUES(SpMat)

cusparseStatus_t cusparseCsrSetPointers(cusparseSpMatDescr_t matrix, void *offsets, void *indices,
                                        void *values) {
  return setPointers(CUSPARSE_FORMAT_CSR, matrix, offsets, indices, values);
}

cusparseStatus_t cusparseCscSetPointers(cusparseSpMatDescr_t matrix, void *offsets, void *indices,
                                        void *values) {
  return setPointers(CUSPARSE_FORMAT_CSC, matrix, offsets, indices, values);
}

cusparseStatus_t cusparseCooSetPointers(cusparseSpMatDescr_t matrix, void *rowIndices,
                                        void *columnIndices, void *values) {
  return setPointers(CUSPARSE_FORMAT_COO, matrix, rowIndices, columnIndices, values);
}

cusparseStatus_t cusparseCsrSetStridedBatch(cusparseSpMatDescr_t matrix, int count,
                                            int64_t offsetStride, int64_t entryStride) {
  return setBatches(CUSPARSE_FORMAT_CSR, matrix, count, offsetStride, entryStride);
}

cusparseStatus_t cusparseCooSetStridedBatch(cusparseSpMatDescr_t matrix, int count,
                                            int64_t stride) {
  return setBatches(CUSPARSE_FORMAT_COO, matrix, count, stride, stride);
}

cusparseStatus_t cusparseDnMatSetStridedBatch(cusparseDnMatDescr_t matrix, int count,
                                              int64_t stride) {
  return guarded([&] {
    require(matrix && count > 0);
    require(count == 1 || stride == 0 || stride >= matrix->rows * matrix->columns);
    matrix->batches = count;
    matrix->batchStride = count > 1 ? stride : 0;
  });
}

cusparseStatus_t cusparseDnMatGetStridedBatch(cusparseConstDnMatDescr_t matrix, int *count,
                                              int64_t *stride) {
  return guarded([&] { answer(count, given(matrix).batches, stride, given(matrix).batchStride); });
}

cusparseStatus_t cusparseSpMatGetStridedBatch(cusparseConstSpMatDescr_t matrix, int *count) {
  return guarded([&] { answer(count, given(matrix).batches); });
}

cusparseStatus_t cusparseSpMatGetSize(cusparseConstSpMatDescr_t matrix, int64_t *rows,
                                      int64_t *columns, int64_t *entries) {
  return guarded([&] {
    const Sparse &a = given(matrix);
    answer(rows, a.height(), columns, a.width(), entries, a.entries);
  });
}

cusparseStatus_t cusparseSpMatGetFormat(cusparseConstSpMatDescr_t matrix,
                                        cusparseFormat_t *format) {
  return guarded([&] { answer(format, formatOf(given(matrix))); });
}

cusparseStatus_t cusparseSpMatGetIndexBase(cusparseConstSpMatDescr_t matrix,
                                           cusparseIndexBase_t *base) {
  return guarded([&] { answer(base, given(matrix).columnOf.base); });
}

cusparseStatus_t cusparseSpVecGetIndexBase(cusparseConstSpVecDescr_t vector,
                                           cusparseIndexBase_t *base) {
  return guarded([&] { answer(base, given(vector).columnOf.base); });
}

cusparseStatus_t cusparseSpMatGetAttribute(cusparseConstSpMatDescr_t matrix,
                                           cusparseSpMatAttribute_t attribute, void *value,
                                           size_t bytes) {
  return guarded([&] {
    require(matrix && bytes == sizeof(int));
    if (upTo(attribute, CUSPARSE_SPMAT_DIAG_TYPE) == CUSPARSE_SPMAT_FILL_MODE)
      answer(static_cast<cusparseFillMode_t *>(value), matrix->fill);
    else
      answer(static_cast<cusparseDiagType_t *>(value), matrix->diagonal);
  });
}

cusparseStatus_t cusparseSpMatSetAttribute(cusparseSpMatDescr_t matrix,
                                           cusparseSpMatAttribute_t attribute, void *value,
                                           size_t bytes) {
  return guarded([&] {
    require(matrix && value && bytes == sizeof(int));
    if (upTo(attribute, CUSPARSE_SPMAT_DIAG_TYPE) == CUSPARSE_SPMAT_FILL_MODE)
      matrix->fill = upTo(*static_cast<cusparseFillMode_t *>(value), CUSPARSE_FILL_MODE_UPPER);
    else
      matrix->diagonal = upTo(*static_cast<cusparseDiagType_t *>(value), CUSPARSE_DIAG_TYPE_UNIT);
  });
}
