// cuRAND's host API: generators that fill arrays with the numbers that NVIDIA's give.
#pragma once
#define CURAND_H_

#include <cuda_runtime.h>

#define CURANDAPI
#define CURAND_VER_MAJOR 10
#define CURAND_VER_MINOR 4
#define CURAND_VER_PATCH 0
#define CURAND_VER_BUILD 0
#define CURAND_VERSION (CURAND_VER_MAJOR * 1000 + CURAND_VER_MINOR * 100 + CURAND_VER_PATCH)

typedef enum curandStatus {
  CURAND_STATUS_SUCCESS,
  CURAND_STATUS_VERSION_MISMATCH = 100,
  CURAND_STATUS_NOT_INITIALIZED,
  CURAND_STATUS_ALLOCATION_FAILED,
  CURAND_STATUS_TYPE_ERROR,
  CURAND_STATUS_OUT_OF_RANGE,
  CURAND_STATUS_LENGTH_NOT_MULTIPLE,
  CURAND_STATUS_DOUBLE_PRECISION_REQUIRED,
  CURAND_STATUS_LAUNCH_FAILURE = 201,
  CURAND_STATUS_PREEXISTING_FAILURE,
  CURAND_STATUS_INITIALIZATION_FAILED,
  CURAND_STATUS_ARCH_MISMATCH,
  CURAND_STATUS_INTERNAL_ERROR = 999
} curandStatus_t;

typedef enum curandRngType {
  CURAND_RNG_TEST,
  CURAND_RNG_PSEUDO_DEFAULT = 100,
  CURAND_RNG_PSEUDO_XORWOW,
  CURAND_RNG_PSEUDO_MRG32K3A = 121,
  CURAND_RNG_PSEUDO_MTGP32 = 141,
  CURAND_RNG_PSEUDO_MT19937,
  CURAND_RNG_PSEUDO_PHILOX4_32_10 = 161,
  CURAND_RNG_QUASI_DEFAULT = 200,
  CURAND_RNG_QUASI_SOBOL32,
  CURAND_RNG_QUASI_SCRAMBLED_SOBOL32,
  CURAND_RNG_QUASI_SOBOL64,
  CURAND_RNG_QUASI_SCRAMBLED_SOBOL64
} curandRngType_t;

typedef enum curandOrdering {
  CURAND_ORDERING_PSEUDO_BEST = 100,
  CURAND_ORDERING_PSEUDO_DEFAULT,
  CURAND_ORDERING_PSEUDO_SEEDED,
  CURAND_ORDERING_PSEUDO_LEGACY,
  CURAND_ORDERING_PSEUDO_DYNAMIC,
  CURAND_ORDERING_QUASI_DEFAULT = 201
} curandOrdering_t;

typedef enum curandDirectionVectorSet {
  CURAND_DIRECTION_VECTORS_32_JOEKUO6 = 101,
  CURAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6,
  CURAND_DIRECTION_VECTORS_64_JOEKUO6,
  CURAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6
} curandDirectionVectorSet_t;

typedef unsigned curandDirectionVectors32_t[32];
typedef unsigned long long curandDirectionVectors64_t[64];
typedef struct curandGenerator_st *curandGenerator_t;
typedef struct curandDiscreteDistribution_st *curandDiscreteDistribution_t;

CUPORT_BEGIN_C

curandStatus_t curandGetVersion(int *__version);
curandStatus_t curandGetProperty(libraryPropertyType __type, int *__value);

curandStatus_t curandCreateGenerator(curandGenerator_t *__generator, curandRngType_t __type);
curandStatus_t curandCreateGeneratorHost(curandGenerator_t *__generator, curandRngType_t __type);
curandStatus_t curandDestroyGenerator(curandGenerator_t __generator);
curandStatus_t curandSetStream(curandGenerator_t __generator, cudaStream_t __stream);
curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t __generator,
                                                  unsigned long long __seed);
curandStatus_t curandSetGeneratorOffset(curandGenerator_t __generator, unsigned long long __offset);
curandStatus_t curandSetGeneratorOrdering(curandGenerator_t __generator,
                                          curandOrdering_t __ordering);
curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t __generator,
                                                       unsigned __dimensions);
curandStatus_t curandGenerateSeeds(curandGenerator_t __generator);

curandStatus_t curandGenerate(curandGenerator_t __generator, unsigned *__output, size_t __count);
curandStatus_t curandGenerateLongLong(curandGenerator_t __generator, unsigned long long *__output,
                                      size_t __count);
curandStatus_t curandGenerateUniform(curandGenerator_t __generator, float *__output,
                                     size_t __count);
curandStatus_t curandGenerateUniformDouble(curandGenerator_t __generator, double *__output,
                                           size_t __count);
curandStatus_t curandGenerateNormal(curandGenerator_t __generator, float *__output, size_t __count,
                                    float __mean, float __deviation);
curandStatus_t curandGenerateNormalDouble(curandGenerator_t __generator, double *__output,
                                          size_t __count, double __mean, double __deviation);
curandStatus_t curandGenerateLogNormal(curandGenerator_t __generator, float *__output,
                                       size_t __count, float __mean, float __deviation);
curandStatus_t curandGenerateLogNormalDouble(curandGenerator_t __generator, double *__output,
                                             size_t __count, double __mean, double __deviation);
curandStatus_t curandGeneratePoisson(curandGenerator_t __generator, unsigned *__output,
                                     size_t __count, double __lambda);

curandStatus_t curandCreatePoissonDistribution(double __lambda,
                                               curandDiscreteDistribution_t *__distribution);
curandStatus_t curandDestroyDistribution(curandDiscreteDistribution_t __distribution);

curandStatus_t curandGetDirectionVectors32(curandDirectionVectors32_t *__vectors[],
                                           curandDirectionVectorSet_t __set);
curandStatus_t curandGetDirectionVectors64(curandDirectionVectors64_t *__vectors[],
                                           curandDirectionVectorSet_t __set);
curandStatus_t curandGetScrambleConstants32(unsigned **__constants);
curandStatus_t curandGetScrambleConstants64(unsigned long long **__constants);

CUPORT_END_C
