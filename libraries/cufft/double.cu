// Transforms in double precision.
#include "libraries/cufft/execute.cuh"

using cuport::fft::execute;

cufftResult cufftExecZ2Z(cufftHandle plan, cufftDoubleComplex *input, cufftDoubleComplex *output,
                         int direction) {
  return execute<cufftDoubleComplex>(plan, CUFFT_Z2Z, input, output, direction);
}

cufftResult cufftExecD2Z(cufftHandle plan, cufftDoubleReal *input, cufftDoubleComplex *output) {
  return execute<cufftDoubleComplex>(plan, CUFFT_D2Z, input, output, CUFFT_FORWARD);
}

cufftResult cufftExecZ2D(cufftHandle plan, cufftDoubleComplex *input, cufftDoubleReal *output) {
  return execute<cufftDoubleComplex>(plan, CUFFT_Z2D, input, output, CUFFT_INVERSE);
}
