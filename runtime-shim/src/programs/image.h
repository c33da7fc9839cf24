// A module image: OpenCL C, and what the translator knows of each kernel and variable in it.
// docs/module-images.md gives the format.
#pragma once

#include "../drivers/traits.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cuport::shim {

struct Parameter {
  /// The last three follow CUDA's own parameters, and the shim fills them in.
  enum class Kind { Value, Integer, Pointer, Constant, Shared, State, Variable };
  Kind kind = Kind::Value;
  bool isRestrict = false;
  /// As CUDA passes it.
  size_t size = sizeof(void *), alignment = sizeof(void *);
  std::string name;
  /// In OpenCL C.
  std::string declaration;
  /// Where a value may hold pointers, if the kernel follows no others beyond its arguments.
  std::vector<size_t> heldPointers;

  bool isHidden() const { return kind >= Kind::Shared; }
  bool isAddress() const { return kind >= Kind::Pointer && kind != Kind::Shared; }
};

struct KernelRecord {
  /// In OpenCL, and in C++ if the image has no host code.
  std::string name, symbol;
  std::vector<Parameter> parameters;
  Traits traits;
  /// For a direct form: its kernel's name, and whether a block's rows must be whole warps.
  std::string formOf;
  bool needsWholeWarps = false;
  /// Its `__launch_bounds__`, or 0.
  size_t maxThreads = 0, minBlocks = 0;
  /// Its static shared memory, as CUDA counts it.
  size_t sharedBytes = 0;
  /// What one thread's large variables take.
  size_t privateBytes = 0;
  /// The first and last lines of each part of the source that it needs, in order. None means all.
  std::vector<std::pair<size_t, size_t>> lines;

  size_t lineCount() const {
    size_t count = 0;
    for (auto [first, last] : lines)
      count += last - first + 1;
    return count;
  }
};

struct VariableRecord {
  /// The 8 bytes at `offset` start as the address of `target`, plus `addend`.
  struct Address {
    size_t offset = 0;
    std::string target;
    long long addend = 0;
  };

  std::string name, symbol;
  size_t size = 0;
  bool isManaged = false;
  /// It starts as the host's copy does. Otherwise it starts with `initialBytes`, then zeros.
  bool copiesHost = false;
  std::string initialBytes;
  std::vector<Address> addresses;
};

struct Image {
  std::string options;
  /// The `__CUDA_ARCH__` that it was translated for.
  unsigned architecture = 750;
  /// Of the source as it was translated, if somebody may edit it.
  std::optional<uint64_t> digest;
  std::vector<KernelRecord> kernels;
  std::vector<VariableRecord> variables;
  /// A view of what was read, if the source follows the records.
  std::string_view source;
};

/// An editor may add one to either file of a port.
std::string_view withoutByteOrderMark(std::string_view text);

/// Whether it begins as the images of any version do.
bool startsAsImage(std::string_view text);
/// Of the image at `text`, or of the string there if that is none.
size_t lengthOfImage(const char *text);

/// Fails with cudaErrorInvalidKernelImage, and a reason that names `name`.
Image readImage(std::string_view text, const std::string &name);

} // namespace cuport::shim
