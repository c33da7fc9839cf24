// Runs a plan with the kernels of one precision.
#pragma once

#include "libraries/cufft/any_length.cuh"
#include "libraries/cufft/fixed_length.cuh"
#include "libraries/cufft/plan.h"

namespace cuport::fft {

template <class Complex> const void *kernelOf(const Step &step) {
  unsigned length = step.pass.paddedLength;
  if (step.task == Task::complex)
    return fixedKernel<Complex, Task::complex>(length);
  if (step.task == Task::fromPairs)
    return fixedKernel<Complex, Task::fromPairs>(length);
  if (step.task == Task::toPairs)
    return fixedKernel<Complex, Task::toPairs>(length);
  if (step.task == Task::convolution)
    return fixedKernel<Complex, Task::convolution>(length);
  const void *kernels[] = {(const void *)transform<Complex, Kernel::powersOfTwo>,
                           (const void *)transform<Complex, Kernel::smallFactors>,
                           (const void *)transform<Complex, Kernel::upToThirteen>,
                           (const void *)convert<Complex>};
  return kernels[static_cast<int>(step.kernel)];
}

template <class Complex>
cufftResult execute(cufftHandle handle, cufftType type, void *input, void *output, int direction) {
  return runPlan(handle, type, input, output, direction, kernelOf<Complex>);
}

} // namespace cuport::fft
