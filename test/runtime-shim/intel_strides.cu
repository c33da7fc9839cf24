// After a barrier, Intel's CPU runtime gave each vector of work-items the indices of the first.
// RUN: %cuport-nvcc %s -o %t && %t
// RUN: %if intel %{ %on-intel CUPORT_CACHE=off %t %}
constexpr int threads = 64, reach = 1 << 13;

__global__ void gather(const int *table, int *out, int many) {
  out += blockIdx.x * blockDim.x + threadIdx.x;
  __syncthreads();
  out[0] = table[(int)(many + (4 - (long)threadIdx.x - 2) * 31)];
  out[threads] = table[(int)((threadIdx.x + 31) * (threadIdx.x - 4) +
                             ((size_t)blockIdx.x * blockDim.x + threadIdx.x + many))];
}

int main() {
  int *table, *out, wrong = 0;
  cudaMallocManaged(&table, 2 * reach * sizeof(int));
  cudaMallocManaged(&out, 2 * threads * sizeof(int));
  for (int i = 0; i < 2 * reach; i++)
    table[i] = i - reach;
  gather<<<1, threads>>>(table + reach, out, 40);
  cudaDeviceSynchronize();
  for (int i = 0; i < threads; i++)
    wrong += out[i] != 40 + (2 - i) * 31 || out[threads + i] != (i + 31) * (i - 4) + i + 40;
  return wrong != 0;
}
