// Routines keep to their stream, do not wait for it, can be captured, share a handle between
// threads, and take pinned and managed memory.
// RUN: %cuport-nvcc %s -lcublas -o %t && timeout 200 %t | FileCheck %s
#include <cublas_v2.h>

#include <atomic>
#include <cstdio>
#include <thread>

constexpr int n = 100, all = n * n;
const cublasOperation_t N = CUBLAS_OP_N;

struct Work {
  float *a, *b, *c, *scalars;

  Work(float first) {
    cudaMallocHost(&a, all * sizeof(float));
    cudaMallocManaged(&b, all * sizeof(float));
    cudaMalloc(&c, (all + 1) * sizeof(float));
    cudaMallocHost(&scalars, 3 * sizeof(float));
    for (int i = 0; i < all; i++)
      a[i] = first, b[i] = 1;
    scalars[0] = 0, scalars[1] = 1, scalars[2] = -1;
  }

  /// Both routines use scratch memory on a CPU.
  int queue(cublasHandle_t handle) {
    return cublasSgemm(handle, N, N, n, n, n, scalars + 1, a, n, b, n, scalars, c + 1, n) |
           cublasSdot(handle, all, c + 1, 1, b, 1, scalars + 2);
  }
};

int main() {
  cublasHandle_t handle;
  cudaStream_t stream, other;
  cublasCreate(&handle);
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking);
  cublasSetStream(handle, stream);
  cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
  Work work(1), second(3);

  auto repeat = [&](Work &mine, float wanted, int &wrong) {
    for (int i = 0; i < 20; i++) {
      wrong += mine.queue(handle);
      cudaStreamSynchronize(stream);
      wrong += mine.scalars[2] != wanted;
    }
  };
  int wrong[2] = {};
  std::thread thread([&] { repeat(second, 3e6, wrong[1]); });
  repeat(work, 1e6, wrong[0]);
  thread.join();
  // CHECK: two threads: 0 and 0 wrong
  printf("two threads: %d and %d wrong\n", wrong[0], wrong[1]);

  // The stream is held until the calls have returned, and alpha changes only then.
  static std::atomic<bool> released;
  auto hold = [](void *alpha) {
    while (!released)
      std::this_thread::yield();
    *static_cast<float *>(alpha) = 2;
  };
  cudaLaunchHostFunc(stream, hold, work.scalars + 1);
  int status = work.queue(handle);
  released = true;
  cudaStreamSynchronize(stream);
  // CHECK: behind a callback: 0 2000000
  printf("behind a callback: %d %.0f\n", status, work.scalars[2]);

  cudaGraphExec_t graphs[2];
  void *workspace;
  cudaMalloc(&workspace, 1 << 20);
  for (int i = 0; i < 2; i++) {
    cudaGraph_t graph;
    cublasSetWorkspace(handle, workspace, i << 20);
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    status |= work.queue(handle);
    cudaStreamEndCapture(stream, &graph);
    cudaGraphInstantiate(&graphs[i], graph, 0);
  }
  cublasDestroy(handle);
  for (int i = 0; i < 4; i++) {
    work.scalars[1] = i + 3;
    cudaGraphLaunch(graphs[i % 2], other);
    cudaStreamSynchronize(other);
    printf("graph: %d %.0f\n", status, work.scalars[2]);
  }
  // CHECK: graph: 0 3000000
  // CHECK: graph: 0 4000000
  // CHECK: graph: 0 5000000
  // CHECK: graph: 0 6000000
  // CHECK: cudaSuccess
  puts(cudaGetErrorName(cudaGetLastError()));
}
