// Defines public routines from the rows of cuport/blas, and checks the arguments that many share.
#pragma once

#include "numbers.h"

#include <cublas_api.h>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and lists.
#define CUPORT_DEFINE(name, function, parameters, arguments)                                       \
  cublasStatus_t name(cublasHandle_t handle, CUPORT_BLAS_LIST parameters) try {                    \
    using namespace cuport::blas;                                                                  \
    Call call = callOf(handle);                                                                    \
    function(call, CUPORT_BLAS_LIST arguments);                                                    \
    return CUBLAS_STATUS_SUCCESS;                                                                  \
  } catch (...) {                                                                                  \
    return cuport::blas::caughtStatus();                                                           \
  }
// NOLINTEND(bugprone-macro-parentheses)
#define CUPORT_DEFINE_64(name, ...) CUPORT_DEFINE(name##_64, __VA_ARGS__)
#define CUPORT_DEFINE_V2(name, ...) CUPORT_DEFINE(name##_v2, __VA_ARGS__)
#define CUPORT_DEFINE_V2_64(name, ...) CUPORT_DEFINE(name##_v2_64, __VA_ARGS__)

#define CUPORT_DEFINE_CLASSICS(ROWS) ROWS(CUPORT_DEFINE_V2, int) ROWS(CUPORT_DEFINE_V2_64, int64_t)
#define CUPORT_DEFINE_EXTRAS(ROWS) ROWS(CUPORT_DEFINE, int) ROWS(CUPORT_DEFINE_64, int64_t)

namespace cuport::blas {

/// The words by which rows choose among the forms of one function.
enum Symmetry { _Symmetric, _Hermitian };
enum Verb { _Multiply, _Solve };

/// Whether a two-valued enumeration has its second value.
inline bool isSecond(int choice) {
  require(choice == 0 || choice == 1);
  return choice == 1;
}
inline bool isUpper(cublasFillMode_t uplo) { return isSecond(uplo); }
inline bool isUnit(cublasDiagType_t diag) { return isSecond(diag); }
inline bool isRight(cublasSideMode_t side) { return isSecond(side); }

inline bool transposes(cublasOperation_t operation) {
  require(unsigned(operation) <= CUBLAS_OP_C);
  return operation != CUBLAS_OP_N;
}

/// Checks the size of a matrix that is stored by columns.
inline void requireMatrix(Index rows, Index columns, Index leading) {
  require(rows >= 0 && columns >= 0 && leading >= most(rows, 1));
}

} // namespace cuport::blas
