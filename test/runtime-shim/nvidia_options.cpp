// What the shim tells NVIDIA's compiler, checked where there is none.
// RUN: %cxx %s %shim -o %t && %t | FileCheck %s --match-full-lines
#include "Inputs/nvidia_stand_in.h"

#include <iostream>

int main() {
  using cuport::shim::Trait;
  auto driver = standInForNvidia();
  // CHECK: 1 0
  std::cout << (nvidiaPreludeFor(Trait::Lockstep).find("CUPORT_LOCKSTEP") != std::string::npos)
            << ' '
            << (nvidiaPreludeFor(Trait::Barriers).find("CUPORT_LOCKSTEP") != std::string::npos)
            << '\n';
  // CHECK-NEXT: -w -cl-denorms-are-zero
  std::cout << driver->fitOptions("-w -DCUPORT_FLUSH_FLOATS") << '\n';
  // CHECK-NEXT: [ -cl-nv-maxrregcount=64] [ -cl-nv-maxrregcount=255]
  std::cout << '[' << driver->optionsToFit(1024) << "] [" << driver->optionsToFit(256) << "]\n";
  // CHECK-NEXT: <kernel>:2:5: error
  std::cout << driver->renumberLog("<kernel>:42:5: error\n", 40);
}
