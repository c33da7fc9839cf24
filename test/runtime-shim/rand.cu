// Building a kernel leaves the program's sequence of `rand` as it was, whichever thread draws.
// RUN: echo 'extern "C" int rand(), srand(int); int draw() { srand(1); return rand(); }' > %t.cpp
// RUN: %cxx -shared -fPIC -Wl,-z,now,-z,relro %t.cpp -o %t.so
// RUN: %cuport-nvcc %s -I%root -ldl -o %t
// RUN: env CUPORT_CACHE=off CUDA_CACHE_DISABLE=1 %t %t.so
#include "runtime-shim/src/os/own_rand.h"

#include <atomic>
#include <cassert>
#include <dlfcn.h>
#include <thread>
#include <vector>

__global__ void nothing() {}

int main(int, char **arguments) {
  std::vector<int> drawn;
  std::atomic<bool> isBuilt = false;
  srand(7);
  std::thread drawing([&] {
    do {
      drawn.push_back(rand());
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    } while (!isBuilt);
  });
  nothing<<<1, 1>>>();
  assert(cudaDeviceSynchronize() == cudaSuccess);
  isBuilt = true;
  drawing.join();

  // What NVIDIA's compiler is given, on a library that does the same.
  cuport::shim::giveOwnRand(arguments[1]);
  auto draw = reinterpret_cast<int (*)()>(dlsym(dlopen(arguments[1], RTLD_LAZY), "_Z4drawv"));
  assert(draw() == draw());
  drawn.push_back(rand());

  srand(7);
  for (int number : drawn)
    assert(number == rand());
}
