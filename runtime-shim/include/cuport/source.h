// What a port's build finds in a .cl file, and hands to the shim with each launch.
#pragma once

#include "port.h"

#include <string>
#include <vector>

namespace cuport {

struct Source {
  struct Parameter {
    /// "value", "pointer", "constant", or one that the shim fills in: "dynamic-shared", "state"
    /// and "address-of".
    std::string kind, name, declaration;
    size_t size, alignment;
  };
  struct Kernel {
    std::string name;
    std::vector<Parameter> parameters;
  };

  /// `text` has its includes in place. `traits` are words of kernel_traits.def that hold for all.
  std::string name, text, options, traits, records;
  std::vector<Kernel> kernels;
};

/// Queues one of the kernels. `arguments` point to those that the launcher was given.
void enqueueKernel(const Source &source, size_t kernel, const Range &range,
                   std::initializer_list<const void *> arguments);

/// Only in the full shim: makes the kernels known to it, for a table to add to.
struct Program;
const Program &programOf(const Source &source);

} // namespace cuport
