// What host code gets of CUDA's maths and 16-bit floats agrees with what the device computes.
// RUN: %cuport run %s | FileCheck %s
// CHECK: 0 of 1179648 differ
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <math_constants.h>

#include <vector>

constexpr int inputs = 1 << 16, exact = 9, count = 18;

// Every half, and numbers that lie between them.
__host__ __device__ void compute(int i, double *out) {
  __half h = __ushort_as_half(i), other = __ushort_as_half(i * 7919);
  float x = float(h) * 1.0003f;
  double unit = (i + 0.5) / inputs;
  volatile __half unsteady;
  unsteady = h;
  h = unsteady;
  const double results[count] = {
      float(h + other),
      float(h * other),
      float(__float2half_rz(x * 2)),
      float(__float2half_rd(x)),
      float(__float2bfloat16_ru(x)),
      float(__half(unit * 1e-4)),
      float(__nv_bfloat16(i * 32749) - __nv_bfloat16(x)),
      double(__half2int_rn(h)),
      double(max(i - 9, 5u)),
      rsqrt(unit),
      rcbrt(unit),
      sinpi(9 * unit),
      cospi(9 * unit),
      erfinv(2 * unit - 1),
      erfcinv(unit * unit),
      erfcx(80 * unit - 5),
      normcdf(20 * unit - 15),
      normcdfinv(unit) * CUDART_SQRT_HALF,
  };
  for (int k = 0; k < count; k++)
    out[i * count + k] = results[k];
}

__global__ void onDevice(double *out) { compute(blockIdx.x * blockDim.x + threadIdx.x, out); }

int main() {
  std::vector<double> host(inputs * count), device(inputs * count);
  double *out;
  cudaMalloc(&out, device.size() * sizeof(double));
  onDevice<<<inputs / 64, 64>>>(out);
  cudaMemcpy(device.data(), out, device.size() * sizeof(double), cudaMemcpyDeviceToHost);
  for (int i = 0; i < inputs; i++)
    compute(i, host.data());

  int differing = 0;
  for (int i = 0; i < inputs * count; i++) {
    double a = host[i], b = device[i], allowed = i % count < exact ? 0 : 1e-14 * fabs(a);
    differing += !(a == b || fabs(a - b) <= allowed || (a != a && b != b));
  }
  printf("%d of %d differ\n", differing, inputs * count);
}
