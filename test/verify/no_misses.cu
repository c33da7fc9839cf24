// Differences that hide behind what is allowed to vary. The environment plants each one.
//
// DEFINE: %{verify} = %cuport verify %s --against %t.record
// DEFINE: %{different} = %S/Inputs/exits 1 %{verify}
// RUN: %cuport verify %s --reference 0 --record %t.record
// RUN: env COARSE=1 %{verify} | FileCheck %s --check-prefix=EQUAL
// EQUAL: Set aside 2 lines
// EQUAL: Equal: {{.*}} 8 lines of output
//
// RUN: env SUM=1 %{different} | FileCheck %s --check-prefix=SUM
// SUM: error: line 10 of the output differs
// SUM: port took {{.*}} ms, sum 43
//
// RUN: env PRINTED=1 %{different} | FileCheck %s --check-prefix=PRINTED
// PRINTED: reference item 5 is 25
// PRINTED-NEXT: port item 5 is 26
//
// RUN: rm -f %t.seen && env LATER=%t.seen %{different} | FileCheck %s --check-prefix=LATER
// LATER: launch 1, 'store': address[0] differs
// LATER: The port's first run agreed
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <unistd.h>

__global__ void store(uintptr_t address, int value) { *reinterpret_cast<int *>(address) = value; }

__global__ void print(int first, int fault) {
  for (int i = first; i < first + 8; i++)
    printf("item %d is %d\n", i % 8, i % 8 * (i % 8) + (i % 8 == 5 ? fault : 0));
}

int isSet(const char *name) { return getenv(name) != nullptr; }

int main() {
  int *value;
  cudaMalloc(&value, sizeof(int));
  bool ranBefore = isSet("LATER") && open(getenv("LATER"), O_CREAT | O_EXCL, 0600) < 0;
  store<<<1, 1>>>(uintptr_t(value), 1 + ranBefore);
  print<<<1, 1>>>(getpid(), isSet("PRINTED"));
  cudaDeviceSynchronize();
  printf("Times: copy %d, kernel %d\n", isSet("COARSE"), getpid());
  printf("took %d ms, sum %d\n", getpid(), 42 + isSet("SUM"));
}
