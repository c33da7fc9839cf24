#include "pack.h"

namespace cuport::solver {
namespace {

constexpr int blockSize = 256;

/// Sizes count words of four bytes.
__global__ void copyWords(unsigned *const *matrices, unsigned *packed, size_t count, size_t height,
                          size_t columns, size_t leading, bool packs) {
  size_t i = size_t(blockIdx.x) * blockSize + threadIdx.x, line = i / height;
  if (i >= count)
    return;
  unsigned *word = matrices[line / columns] + line % columns * leading + i % height;
  if (packs)
    packed[i] = *word;
  else
    *word = packed[i];
}

} // namespace

void copyListed(cudaStream_t stream, const Operand &operand, void *packed, Operand::Use direction) {
  size_t words = operand.bytesEach / sizeof(unsigned), count = operand.bytes() / sizeof(unsigned);
  cudaLaunchConfig_t configuration = {};
  configuration.gridDim = dim3((count + blockSize - 1) / blockSize);
  configuration.blockDim = dim3(blockSize);
  configuration.stream = stream;
  check(cudaLaunchKernelEx(&configuration, copyWords, static_cast<unsigned **>(operand.device),
                           static_cast<unsigned *>(packed), count, operand.rows * words,
                           operand.columns, operand.leading * words, direction == Operand::Read));
}

} // namespace cuport::solver
