// A resumable kernel with 128 places and hundreds of variables that outlive them, as big-number
// libraries have. PoCL must build it, and give the host's sums. AMD's compiler must finish too.
// RUN: %cuport-nvcc %s -o %t
// RUN: timeout 300 %t | FileCheck %s
// RUN: %if pocl7 %{ %on-pocl7 timeout 300 %t | FileCheck %s %}
// RUN: %if gpu-compilers %{ %gates %t.gates %s --gpus gfx90a | FileCheck %s --check-prefix=AMD %}
// CHECK: 0 of 64 words differ
// AMD: gfx90a: 1 compiled, 0 refused, 0 failed
#include <cstdio>

constexpr int kWords = 4, kThreads = 64, kSteps = 32;

// Four lanes hold one number, a word in each.
__device__ unsigned add(unsigned mask, unsigned a, unsigned b) {
  unsigned lane = threadIdx.x % kWords, first = threadIdx.x % 32 - lane, sum = a + b;
  unsigned makes = __ballot_sync(mask, sum < a) >> first;
  unsigned passes = __ballot_sync(mask, sum == ~0u) >> first;
  return sum + (((makes * 2 + passes) ^ passes) >> lane & 1);
}

__device__ unsigned rotate(unsigned mask, unsigned word, int bits) {
  unsigned below = __shfl_sync(mask, word, threadIdx.x + kWords - 1, kWords);
  return word << bits | below >> (32 - bits);
}

template <int Step> __device__ unsigned mix(unsigned mask, unsigned word) {
  unsigned turned = rotate(mask, word, Step % 31 + 1);
  if (__shfl_sync(mask, word, 0, kWords) & 1)
    word = add(mask, word, turned);
  else
    word = ~turned;
  if constexpr (Step + 1 < kSteps)
    return mix<Step + 1>(mask, word);
  else
    return word;
}

__global__ void scramble(unsigned *words) {
  unsigned mask = 15u << (threadIdx.x & 28), word = words[threadIdx.x];
  for (int round = 0; round <= threadIdx.x / kWords % 3; round++)
    word = mix<0>(mask, word);
  words[threadIdx.x] = word;
}

int main() {
  unsigned *words;
  cudaMallocManaged(&words, kThreads * sizeof *words);
  unsigned __int128 numbers[kThreads / kWords] = {};
  for (int i = 0; i < kThreads; i++) {
    words[i] = i % 3 ? i * 2654435761u : ~0u;
    numbers[i / kWords] |= (unsigned __int128)words[i] << i % kWords * 32;
  }
  scramble<<<1, kThreads>>>(words);
  cudaDeviceSynchronize();

  for (int i = 0; i < kThreads / kWords; i++)
    for (int step = 0; step < (i % 3 + 1) * kSteps; step++) {
      int bits = step % kSteps % 31 + 1;
      unsigned __int128 turned = numbers[i] << bits | numbers[i] >> (128 - bits);
      numbers[i] = numbers[i] & 1 ? numbers[i] + turned : ~turned;
    }
  int differ = 0;
  for (int i = 0; i < kThreads; i++)
    differ += words[i] != unsigned(numbers[i / kWords] >> i % kWords * 32);
  printf("%d of %d words differ\n", differ, kThreads);
}
