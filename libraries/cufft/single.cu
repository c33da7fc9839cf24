// Transforms in single precision.
#include "libraries/cufft/execute.cuh"

using cuport::fft::execute;

cufftResult cufftExecC2C(cufftHandle plan, cufftComplex *input, cufftComplex *output,
                         int direction) {
  return execute<cufftComplex>(plan, CUFFT_C2C, input, output, direction);
}

cufftResult cufftExecR2C(cufftHandle plan, cufftReal *input, cufftComplex *output) {
  return execute<cufftComplex>(plan, CUFFT_R2C, input, output, CUFFT_FORWARD);
}

cufftResult cufftExecC2R(cufftHandle plan, cufftComplex *input, cufftReal *output) {
  return execute<cufftComplex>(plan, CUFFT_C2R, input, output, CUFFT_INVERSE);
}
