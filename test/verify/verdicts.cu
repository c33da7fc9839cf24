// Each rule for what is equal. The environment changes what the program does after it is recorded.
//
// DEFINE: %{verify} = %cuport verify %s --against %t.record
// DEFINE: %{exits} = %S/Inputs/exits
// RUN: %cuport verify %s --reference 0 --record %t.record | FileCheck %s --check-prefix=RECORD
// RECORD: Recorded 8 runs of 3 launches from OpenCL on {{.*}}. Nothing was compared.
//
// Floats that vary pass within their spread, and integers that vary must be skipped by name.
// RUN: %{exits} 2 %{verify} | FileCheck %s --check-prefix=VARIES
// VARIES: verdicts.cu:[[#]]: error: launch 2, 'vary': cannot compare 'order': it varies between
// VARIES-NEXT: Could not compare everything.
//
// RUN: env STEPS=3 LINE=name %{verify} --skip vary:order --ulp 3 --ignore '^line' \
// RUN:   | FileCheck %s --check-prefix=EQUAL
// EQUAL: line 1, which --ignore matches
// EQUAL: Skipped: vary:order
// EQUAL: Equal:
// EQUAL-NEXT: floats agree within the tolerance
//
// RUN: env STEPS=3 %{exits} 1 %{verify} --ulp 2 | FileCheck %s --check-prefix=ULP
// ULP: launch 1, 'set': state.value differs
// ULP-NEXT: reference 1{{$}}
// ULP-NEXT: port 1.00000036
//
// RUN: env DRIFT=1 %{exits} 1 %{verify} --skip order | FileCheck %s --check-prefix=SPREAD
// SPREAD: launch 2, 'vary': sums[0] differs
//
// A write through a table of pointers, to memory that the reference leaves alone.
// RUN: env ROW=1 %{exits} 1 %{verify} --skip order | FileCheck %s --check-prefix=TABLE
// TABLE: launch 3, 'mark': rows[0][2] differs
// TABLE-NEXT: reference -1
// TABLE-NEXT: port 0
// TABLE: launch 3, 'mark': rows[1][2] differs
//
// RUN: env LINE=other STATUS=3 %{exits} 1 %{verify} --skip order \
// RUN:   | FileCheck %s --check-prefix=OUTPUT
// OUTPUT: error: line 1 of the output differs
// OUTPUT-NEXT: reference line plain
// OUTPUT-NEXT: port line other
// OUTPUT: error: the exit status differs
//
// RUN: env ROW=-1 %{exits} 1 %{verify} --skip order | FileCheck %s --check-prefix=MISSING
// MISSING: launch 3, 'mark': the launch differs
// MISSING: port no such launch
//
// RUN: env ROW=1 THREAD=1 %{exits} 2 %{verify} --skip order | FileCheck %s --check-prefix=THREAD
// THREAD: cannot compare rows[0][2]: it is -1 in the reference and 0 in the port, but several host
//
// Past the limit only hashes are kept, which can show equality and nothing else.
// RUN: env STEPS=1 %{exits} 2 %{verify} --limit 0 | FileCheck %s --check-prefix=LIMIT
// LIMIT: cannot compare 'state': its bits differ, and its values are beyond --limit
// LIMIT-NOT: 'rows
#include <cfloat>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <unistd.h>

__device__ struct {
  int unused;
  float value;
} state;

__global__ void set(float value) { state.value = value; }

__global__ void vary(int *order, float *sums, int process, int drift) {
  *order = process;
  // Spread over a thousandth, which is far beyond the tolerance.
  sums[threadIdx.x] = 1000 + 5 * drift + (process * 2654435761u * (2 * threadIdx.x + 1) >> 22) / 1024.f;
}

__global__ void mark(int **rows, int row) { rows[row][2] = -1; }

int setting(const char *name) { return getenv(name) ? atoi(getenv(name)) : 0; }

int main() {
  int *order, *rows[2], **table;
  float *sums;
  cudaMalloc(&order, sizeof(int));
  cudaMalloc(&sums, 64 * sizeof(float));
  cudaMalloc(&rows[0], 4 * sizeof(int));
  cudaMalloc(&rows[1], 4 * sizeof(int));
  cudaMalloc(&table, sizeof rows);
  cudaMemcpy(table, rows, sizeof rows, cudaMemcpyHostToDevice);

  set<<<1, 1>>>(1 + setting("STEPS") * FLT_EPSILON);
  vary<<<1, 64>>>(order, sums, getpid(), setting("DRIFT"));
  auto markRow = [=] { mark<<<1, 1>>>(table, setting("ROW")); };
  if (setting("THREAD"))
    std::thread(markRow).join();
  else if (setting("ROW") >= 0)
    markRow();
  printf("line %s\n", getenv("LINE") ? getenv("LINE") : "plain");
  return setting("STATUS");
}
