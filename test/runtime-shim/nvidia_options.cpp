// What the shim tells NVIDIA's compiler, checked where there is none.
// RUN: %cxx %s %shim -o %t && %t | FileCheck %s --match-full-lines
#include "../../runtime-shim/src/core/nvidia.h"

#include <algorithm>
#include <iostream>

int main() {
  using namespace cuport::shim;
  const std::string flushes = "-cl-denorms-are-zero";
  // CHECK: -DCUPORT_PTX=90 -DCUPORT_LOCKSTEP
  std::cout << ptxMacros(90, "cuport_lockstep();", "") << '\n';
  // CHECK-NEXT: -DCUPORT_PTX=75 -DCUPORT_FLUSHES
  std::cout << ptxMacros(75, "", flushes) << '\n';
  // CHECK-NEXT: -DCUPORT_PTX=75
  std::cout << ptxMacros(75, "", flushes + " -cl-fp32-correctly-rounded-divide-sqrt") << '\n';

  // The driver counts every line, the prologue's too.
  std::string source = prepareForNvidia("double x;\nsin(misspelt);\n");
  std::string line = std::to_string(std::ranges::count(source, '\n'));
  // CHECK-NEXT: <kernel>:2:5: error
  std::cout << withoutPrologueLines("<kernel>:" + line + ":5: error\n", source);
}
