// RUN: %cuport translate %s --emit=cl --print-after=lower 2>&1 | FileCheck %s -DSPACE=unknown
// RUN: %cuport translate %s --emit=cl --print-after=address-spaces 2>&1 | FileCheck %s -DSPACE=global
// RUN: not %cuport translate %s --emit=cl --print-after=nonsense 2>&1 | FileCheck %s --check-prefix=BAD
// CHECK:      kernel set(out : ptr<[[SPACE]], int>) : void
// CHECK-NEXT:   evaluate
// CHECK-NEXT:     assign : int
// BAD: error: no pass is named 'nonsense'; the passes are lower, flatten,
__global__ void set(int *out) { *out = 1; }
