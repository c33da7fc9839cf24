// What one run of a program did: its launches, the memory around each, and how it ended.
#pragma once

#include "llvm/ADT/Twine.h"
#include "llvm/Support/JSON.h"

#include <map>
#include <stdexcept>

namespace cuport::verify {

/// Ends a verification without a verdict.
struct CannotCompare : std::runtime_error {
  explicit CannotCompare(const llvm::Twine &reason) : std::runtime_error(reason.str()) {}
};

/// Memory is recorded in chunks of this size, each known by the hash of its bytes.
constexpr uint64_t chunkSize = uint64_t(64) * 1024;
using Hash = uint64_t;

struct Allocation {
  /// The same on both sides: a variable's name, or `allocation N` for the program's Nth.
  std::string name;
  uint64_t address = 0;
  /// 0 once it is released.
  uint64_t size = 0;
};

/// The allocations that are alive at some moment.
class AddressMap {
public:
  void apply(const Allocation &change);
  /// The allocation that `address` points into, or to the end of.
  const Allocation *find(uint64_t address) const;
  const std::map<uint64_t, Allocation> &all() const { return allocations; }

private:
  std::map<uint64_t, Allocation> allocations;
};

/// A kernel's way into an allocation: from `offset` on, it is an array of some type.
struct View {
  /// As in the source: `out`, `matrix.values`, `rows[3]`.
  std::string name;
  uint64_t offset = 0;
  /// An index into `Layouts::types`.
  uint64_t type = 0;
  /// A variable is one object, where a pointer leads to an array.
  bool isVariable = false;
};

/// An allocation that a launch can reach.
struct Snapshot {
  /// That of its first view, and that of the allocation.
  std::string name;
  std::string allocation;
  uint64_t size = 0;
  std::vector<Hash> before;
  std::vector<Hash> after;
  /// Ordered by offset. Only the port's are kept, since both sides have the same types.
  std::vector<View> views;
};

/// A parameter that leads to memory that cannot be read.
struct Unreadable {
  std::string parameter;
  std::string reason;
};

struct Launch {
  std::string kernel;
  /// `file:line`, if known.
  std::string location;
  bool faulted = false;
  uint64_t nanoseconds = 0;
  /// What was allocated and released since the launch before.
  std::vector<Allocation> changes;
  std::vector<Snapshot> snapshots;
  std::vector<Unreadable> unreadable;
};

struct Ending {
  int status = 0;
  /// Empty, or the signal that ended the program.
  std::string signal;
  std::string device;
  uint64_t launches = 0;
};

/// What a record was made from.
struct Origin {
  /// The version of cuport.
  std::string producer;
  /// `CUDA` or `OpenCL`.
  std::string backend;
  std::string compiler;
  /// The main source file's name.
  std::string program;
  Hash sources = 0;
  /// The options that affect results, the program's arguments, and the hash of its input.
  std::vector<std::string> options;
  std::vector<std::string> arguments;
  Hash input = 0;
};

/// `bytes` as a JSON string, which must be valid UTF-8.
inline llvm::json::Value jsonText(llvm::StringRef bytes) {
  return llvm::json::isUTF8(bytes) ? bytes.str() : llvm::json::fixUTF8(bytes);
}

llvm::json::Value toJSON(const Launch &launch);
llvm::json::Value toJSON(const Ending &ending);
llvm::json::Value toJSON(const Origin &origin);
bool fromJSON(const llvm::json::Value &value, Launch &launch, llvm::json::Path path);
bool fromJSON(const llvm::json::Value &value, Ending &ending, llvm::json::Path path);
bool fromJSON(const llvm::json::Value &value, Origin &origin, llvm::json::Path path);

} // namespace cuport::verify
