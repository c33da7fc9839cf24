// A program as the module image that the shim loads. docs/module-images.md gives the format.
#pragma once

#include "rewriters/device.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace cuport::image {

/// The records that go beside the source, for host code that names kernels and variables itself.
/// `isEditable` lets the shim notice an edit of the source.
std::string recordsOf(const device::Program &program, bool isEditable,
                      llvm::function_ref<bool(const device::Variable &)> hasHostCopy);

/// Records and source in one text, in which kernels and variables go by their symbols.
std::string imageOf(const device::Program &program);

/// What a port keeps beside a .cl file, whose kernels' parameters its build finds there.
std::string portRecordsOf(const device::Program &program,
                          llvm::function_ref<bool(const device::Kernel &)> hasStub,
                          llvm::function_ref<bool(const device::Variable &)> isHostsData);

} // namespace cuport::image
