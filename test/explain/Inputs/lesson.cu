// 块内求和：模板、宏和中文注释
#include <cstdio>

#define THREADS 64
#define LAUNCH(kernel, ...) kernel<<<3, THREADS>>>(__VA_ARGS__)
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)

__constant__ float gain;

__device__ void amplify(float &x) { x *= sqrtf(gain); }

// </script><img src=x onerror="window.injected = true"><!-- {{data}} &amp;
template <typename T>
__global__ void blockSum(const T *in, T *out, int n) {
  __shared__ T part[THREADS];
  int i = INDEX;  // 全局索引
  if (i >= n)
    return;
  T *mine = part + threadIdx.x;
  *mine = in[i];
  __syncthreads();  // 等待同一个块里的所有线程写完，然后才能读取别的线程写入的数据
  for (int step = THREADS / 2; step > 0; step /= 2) {
    if (threadIdx.x < step)
      *mine += mine[step];
    __syncthreads();
  }
  if (threadIdx.x == 0)
    atomicAdd(out, part[0]);
}

__global__ void shade(float *pixels) {
	extern __shared__ float row[];
	row[threadIdx.x] = __ldg(pixels);
	amplify(row[threadIdx.x]);
	amplify(pixels[threadIdx.y]);
	printf("</script>%d\n", 1 << threadIdx.y);
}

int main(int argc, char **) {
  float *reals, result;
  int *integers;
  cudaMalloc((void **)&reals, 1024);
  cudaMalloc(&integers, 1024);
  LAUNCH(blockSum<float>, reals, reals + 192, 192);
  blockSum<<<argc, THREADS>>>(integers, integers, 1);
  shade<<<dim3(2, 3), dim3(8, 4), 32>>>(reals);
  cudaMemcpy(&result, reals, sizeof result, cudaMemcpyDeviceToHost);
#if 0
  cudaFree(reals);
#endif
  return cudaGetLastError();
}
