// The statuses and choices that the parts of cuSOLVER share.
#ifndef CUSOLVER_COMMON_H_ // Programs test for this name.
#define CUSOLVER_COMMON_H_

#include "cuComplex.h"
#include "library_types.h"

#include <stdint.h>

#define CUSOLVER_VER_MAJOR 11
#define CUSOLVER_VER_MINOR 7
#define CUSOLVER_VER_PATCH 3
#define CUSOLVER_VER_BUILD 0
#define CUSOLVER_VERSION (CUSOLVER_VER_MAJOR * 1000 + CUSOLVER_VER_MINOR * 100 + CUSOLVER_VER_PATCH)

typedef int cusolver_int_t;

typedef CUPORT_ENUM(cusolverStatus_t){
    CUSOLVER_STATUS_SUCCESS,
    CUSOLVER_STATUS_NOT_INITIALIZED,
    CUSOLVER_STATUS_ALLOC_FAILED,
    CUSOLVER_STATUS_INVALID_VALUE,
    CUSOLVER_STATUS_ARCH_MISMATCH,
    CUSOLVER_STATUS_MAPPING_ERROR,
    CUSOLVER_STATUS_EXECUTION_FAILED,
    CUSOLVER_STATUS_INTERNAL_ERROR,
    CUSOLVER_STATUS_MATRIX_TYPE_NOT_SUPPORTED,
    CUSOLVER_STATUS_NOT_SUPPORTED,
    CUSOLVER_STATUS_ZERO_PIVOT,
    CUSOLVER_STATUS_INVALID_LICENSE,
    CUSOLVER_STATUS_INVALID_WORKSPACE = 31,
} cusolverStatus_t;

typedef CUPORT_ENUM(cusolverEigType_t){CUSOLVER_EIG_TYPE_1 = 1, CUSOLVER_EIG_TYPE_2,
                                       CUSOLVER_EIG_TYPE_3} cusolverEigType_t;
typedef CUPORT_ENUM(cusolverEigMode_t){CUSOLVER_EIG_MODE_NOVECTOR,
                                       CUSOLVER_EIG_MODE_VECTOR} cusolverEigMode_t;
typedef CUPORT_ENUM(cusolverEigRange_t){CUSOLVER_EIG_RANGE_ALL = 1001, CUSOLVER_EIG_RANGE_I,
                                        CUSOLVER_EIG_RANGE_V} cusolverEigRange_t;
typedef CUPORT_ENUM(cusolverAlgMode_t){CUSOLVER_ALG_0, CUSOLVER_ALG_1,
                                       CUSOLVER_ALG_2} cusolverAlgMode_t;
typedef CUPORT_ENUM(cusolverDeterministicMode_t){
    CUSOLVER_DETERMINISTIC_RESULTS = 1,
    CUSOLVER_ALLOW_NON_DETERMINISTIC_RESULTS} cusolverDeterministicMode_t;

CUPORT_BEGIN_C
cusolverStatus_t cusolverGetProperty(libraryPropertyType __part, int *__value);
cusolverStatus_t cusolverGetVersion(int *__version);
CUPORT_END_C

#endif
