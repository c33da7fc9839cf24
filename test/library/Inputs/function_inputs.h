// The inputs on which each function is compared with CUDA, and the program around its kernels.
// Even inputs run through every pair of edge values; odd ones are random.
#pragma once

#include <cfloat>
#include <climits>
#include <cstdio>
#include <cstring>
#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <vector>

typedef unsigned long long Word;

constexpr int inputCount = 2048;

// Four arguments of each type.
struct Input {
  double d[4];
  Word l[4];
  float f[4];
  unsigned r[4], halves[4], bfloats[4];
};

// A result's bits. All NaNs count as one.
template <class Integer> __device__ Word bitsOf(Integer x) { return x; }
__device__ Word bitsOf(float x) { return x != x ? 0x7fffffff : __float_as_uint(x); }
__device__ Word bitsOf(double x) { return x != x ? LLONG_MAX : __double_as_longlong(x); }
__device__ Word bitsOf(__half x) { return __hisnan(x) ? 0x7fff : __half_as_ushort(x); }
__device__ Word bitsOf(__nv_bfloat16 x) { return __hisnan(x) ? 0x7fff : __bfloat16_as_ushort(x); }
__device__ Word bitsOf(__half2 x) { return bitsOf(x.y) << 16 | bitsOf(x.x); }
__device__ Word bitsOf(__nv_bfloat162 x) { return bitsOf(x.y) << 16 | bitsOf(x.x); }
__device__ Word bitsOf(float2 x) { return bitsOf(x.y) << 32 | bitsOf(x.x); }

inline Word randomWord() {
  static Word state = 1;
  state = state * 6364136223846793005ull + 1442695040888963407ull;
  return (state ^ state >> 32) * 0xd6e8feb86659fd93ull >> 32 | (state & 0xffffffff00000000ull);
}

template <class Real> Real randomReal() {
  Word bits = randomWord();
  Real unit = Real((long long)bits) / Real(1ull << 63), any;
  memcpy(&any, &bits, sizeof any);
  const Real kinds[] = {any,
                        unit,
                        unit + 1,
                        unit * 4,
                        unit * 30,
                        unit * 800,
                        Real(int(unit * 64)) / 2,
                        (Real)ldexp(unit, int(bits % 140) - 70)};
  return kinds[randomWord() >> 61];
}

template <class Real> Real edgeReal(int i, Real tiniest, Real smallest, Real largest) {
  const Real sizes[] = {0,   1,   Real(0.5),    2,    Real(2.5), 3,        INFINITY,    NAN,
                        100, 1e9, 2147483648.0, 1e19, tiniest,   smallest, Real(65520), largest};
  return i % 2 ? -sizes[i / 2] : sizes[i / 2];
}

inline Word edgeInteger(int i, int bits) {
  Word top = 1ull << (bits - 1);
  const Word sizes[] = {0,   1,      2,      7,        31,        32,         33,      64,
                        255, 0x7f80, 0x8000, 0x800000, 0x1000001, 0x7f7f8080, top - 1, top};
  return i % 2 ? ~sizes[i / 2] : sizes[i / 2];
}

inline unsigned edge16(int i, unsigned one, unsigned infinity) {
  const unsigned sizes[] = {
      0,   1,       2,          0x80,   0x400,  one / 2,      one - 0x400, one - 1,
      one, one + 1, one + 0x80, 0x4100, 0x4f00, infinity - 1, infinity,    infinity + 1};
  return sizes[i / 2] | i % 2 << 15;
}

inline std::vector<Input> makeInputs() {
  std::vector<Input> inputs(inputCount);
  for (int i = 0; i < inputCount; i++) {
    Input &in = inputs[i];
    for (int k = 0; k < 4; k++) {
      int pair = i / 2, edge = (pair * (k + 1) + (k ? pair / 32 * (2 * k - 1) + k : 0)) % 32;
      unsigned other = unsigned(randomWord()) << 16;
      if (i % 2 == 0) {
        in.d[k] = edgeReal<double>(edge, DBL_MIN * DBL_EPSILON, DBL_MIN, DBL_MAX);
        in.f[k] = edgeReal<float>(edge, FLT_MIN * FLT_EPSILON, FLT_MIN, FLT_MAX);
        in.l[k] = edgeInteger(edge, 64);
        in.r[k] = edgeInteger(edge, 32);
        in.halves[k] = other | edge16(edge, 0x3c00, 0x7c00);
        in.bfloats[k] = other | edge16(edge, 0x3f80, 0x7f80);
        continue;
      }
      in.d[k] = randomReal<double>();
      in.f[k] = randomReal<float>();
      Word bits = randomWord();
      in.l[k] = bits >> (i % 4 == 1 ? 0 : bits % 64);
      in.r[k] = unsigned(bits >> 16) >> (i % 4 == 1 ? 0 : bits % 32);
      in.halves[k] = other | bits >> 48;
      in.bfloats[k] = other | (bits >> 48 & 0x87ff) + 0x3c00;
    }
    // A product that the third argument nearly cancels is hard to round.
    if (i % 16 == 15) {
      in.d[2] = -in.d[0] * in.d[1];
      in.f[2] = -in.f[0] * in.f[1];
    }
  }
  return inputs;
}

struct Batch {
  void (*kernel)(const Input *, Word *);
  int functions;
};

// Writes every result to standard output, one function after another.
template <int Count> int runAll(const Batch (&batches)[Count]) {
  Input *inputs;
  cudaMalloc(&inputs, inputCount * sizeof(Input));
  cudaMemcpy(inputs, makeInputs().data(), inputCount * sizeof(Input), cudaMemcpyHostToDevice);
  for (Batch batch : batches) {
    std::vector<Word> results(batch.functions * inputCount);
    Word *onDevice;
    cudaMalloc(&onDevice, results.size() * sizeof(Word));
    batch.kernel<<<inputCount, 1>>>(inputs, onDevice);
    cudaMemcpy(results.data(), onDevice, results.size() * sizeof(Word), cudaMemcpyDeviceToHost);
    cudaFree(onDevice);
    fwrite(results.data(), sizeof(Word), results.size(), stdout);
  }
  return cudaGetLastError();
}
