// No write is lost to memory that both sides touch, in any memory model, whenever it is made.
// RUN: %cuport-nvcc --extended-lambda %s -o %t && %t
// RUN: for model in addresses svm offsets; do env CUPORT_MEMORY=$model %t || exit; done
// RUN: %if cuda %{ nvcc --extended-lambda %s -o %t.cuda && %t.cuda %}
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <unistd.h>
#include <vector>

constexpr int size = 3 << 20 | 100;
static int wrong;

#define EXPECT(holds) (void)((holds) || (printf("%s: line %d\n", kind, __LINE__), ++wrong))

// The device has the even bytes, and the host the odd ones.
__global__ void stepEven(unsigned char *bytes, int count) {
  for (int i = 2 * (blockIdx.x * blockDim.x + threadIdx.x); i < count; i += 2 * 1024)
    bytes[i]++;
}
__global__ void fetch(unsigned char *to, const unsigned char *from) { *to = *from; }

template <class Step> __global__ void apply(Step step, unsigned char *bytes) { step(bytes); }

static bool alternates(const unsigned char *bytes, int even, int odd) {
  for (int i = 0; i < size; i++)
    if (bytes[i] != (i % 2 ? odd : even))
      return false;
  return true;
}

static void setOdd(unsigned char *bytes, int value) {
  for (int i = 1; i < size; i += 2)
    bytes[i] = value;
}

static void check(const char *kind, unsigned char *host, unsigned char *device) {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  memset(host, 0, size);
  stepEven<<<4, 256>>>(device, size);
  setOdd(host, 7);
  stepEven<<<4, 256>>>(device, size);
  std::thread duringTheWait([&] { setOdd(host, 9); });
  cudaDeviceSynchronize();
  duringTheWait.join();
  EXPECT(alternates(host, 2, 9));

  // A later kernel sees what the system wrote, and what a callback did.
  int ends[2];
  stepEven<<<4, 256, 0, stream>>>(device, size);
  stepEven<<<4, 256, 0, stream>>>(device, size);
  EXPECT(!pipe(ends) && write(ends[1], "x", 1) == 1 && read(ends[0], host + size - 1, 1) == 1);
  fetch<<<1, 1, 0, stream>>>(device, device + size - 1);
  auto addFirstTwo = [](void *bytes) { ((char *)bytes)[1] += ((char *)bytes)[2]; };
  cudaLaunchHostFunc(stream, addFirstTwo, host);
  fetch<<<1, 1, 0, stream>>>(device + 4, device + 1);
  cudaStreamSynchronize(stream);
  EXPECT(host[0] == 'x' && host[1] == 13 && host[2] == 4 && host[4] == 13);

  // Copies and fills keep their place among the kernels.
  unsigned char *plain;
  cudaMalloc(&plain, size);
  cudaMemset(plain, 5, size);
  cudaMemcpyAsync(host, plain, size, cudaMemcpyDefault, stream);
  stepEven<<<4, 256, 0, stream>>>(device, size);
  cudaMemsetAsync(device, 50, 2, stream);
  stepEven<<<1, 1, 0, stream>>>(device, 1);
  cudaMemcpyAsync(plain, host, 1, cudaMemcpyDefault, stream);
  fetch<<<1, 1, 0, stream>>>(device + 3, plain);
  cudaStreamSynchronize(stream);
  EXPECT(host[0] == 51 && host[1] == 50 && host[2] == 6 && host[3] == 51 && host[size - 1] == 5);

  // An argument may point before its allocation.
  auto shifted = [] __device__(unsigned char *bytes) { bytes[100] = 77; };
  apply<<<1, 1>>>(shifted, device - 100);
  EXPECT(cudaDeviceSynchronize() == cudaSuccess && host[0] == 77);
}

__managed__ int total = 5;
#define BUMP(by) (total += (by))
template <class T> T totalAs() { return T(total); }
__host__ __device__ void doubleTotal() { total *= 2; }

static void checkVariable(const char *kind) {
  auto addOne = [] __host__ __device__(unsigned char *) { total++; };
  BUMP(1);
  doubleTotal();
  addOne(nullptr);
  apply<<<1, 1>>>(addOne, nullptr);
  cudaDeviceSynchronize();
  int copy = 0;
  cudaMemcpyFromSymbol(&copy, total, sizeof total);
  EXPECT(totalAs<long>() == 14 && ::total == 14 && copy == 14);
}

__global__ void copyByte(char *__restrict__ to, const char *__restrict__ from,
                         const char *__restrict__ unused) {
  *to = *from;
}

// A driver may know nothing of what a `__restrict__` parameter points at.
static void checkRestrict(const char *kind) {
  char *pinned, *managed, *plain, local = 0;
  cudaMallocHost(&pinned, 8);
  cudaMallocManaged(&managed, 8);
  cudaMalloc(&plain, 8);
  managed[1] = 42;
  copyByte<<<1, 1>>>(plain + 2, managed + 1, nullptr);
  copyByte<<<1, 1>>>(pinned + 3, plain + 2, plain + 8);
  // Forced SVM takes no pointer that it did not allocate.
  copyByte<<<1, 1>>>(managed + 4, pinned + 3, getenv("CUPORT_MEMORY") ? nullptr : &local);
  copyByte<<<1, 1>>>(managed + 5, plain + 2, nullptr);
  EXPECT(cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaSuccess);
  EXPECT(pinned[3] == 42 && managed[4] == 42 && managed[5] == 42);
}

__global__ void countUp(int *count) { atomicAdd_system(count, 1); }

static void checkAtomics(const char *kind) {
  int *count;
  cudaMallocManaged(&count, sizeof *count);
  *count = 0;
  countUp<<<64, 64>>>(count);
  for (int i = 0; i < 1000; i++)
    __sync_fetch_and_add(count, 1);
  EXPECT(cudaDeviceSynchronize() == cudaSuccess && *count == 64 * 64 + 1000);
}

int main() {
  unsigned char *managed, *pinned, *mapped;
  std::vector<unsigned char> registered(size);
  cudaMallocManaged(&managed, size);
  check("managed", managed, managed);
  cudaMallocHost(&pinned, size);
  check("pinned", pinned, pinned);
  cudaHostRegister(registered.data(), size, cudaHostRegisterMapped);
  cudaHostGetDevicePointer(&mapped, registered.data(), 0);
  check("registered", registered.data(), mapped);
  checkVariable("__managed__");
  checkAtomics("system atomics");
  checkRestrict("restrict");
  return wrong;
}
