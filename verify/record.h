// The file that holds some runs of a program. docs/verify.md describes its format.
#pragma once

#include "common/interruption.h"
#include "verify/trace.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/FileSystem.h"

#include <unordered_map>
#include <unordered_set>

namespace cuport::verify {

constexpr unsigned recordVersion = 1;

using Bytes = llvm::SmallVector<uint8_t, 0>;

enum class FrameKind : uint8_t {
  Chunk = 'C',
  Launch = 'L',
  Output = 'O',
  Ending = 'E',
  Origin = 'D',
};

/// Writes one run after another. The file appears under its name only once it is finished.
class RecordWriter {
public:
  /// Keeps up to `limit` bytes of distinct chunks, and only the hashes of the rest.
  RecordWriter(const std::string &path, uint64_t limit);
  ~RecordWriter();

  Hash addChunk(llvm::ArrayRef<uint8_t> bytes);
  void addLaunch(const Launch &launch);
  void endRun(const std::string &outputFile, const Ending &ending);
  void finish(const Origin &origin);

private:
  void addFrame(FrameKind kind, llvm::ArrayRef<uint8_t> bytes);
  void addFrame(FrameKind kind, const llvm::json::Value &value);

  std::string path;
  PendingFile file;
  llvm::raw_fd_ostream out;
  uint64_t room;
  std::unordered_set<Hash> chunks;
  Hash checksum = 0;
};

/// Reads a record a frame at a time. Opening one that is foreign, truncated or damaged throws.
class Record {
public:
  /// Goes through the launches of one run, or through its output.
  class Cursor {
  public:
    Cursor(const Record &record, size_t run) : record(record), offset(record.runStarts[run]) {}
    std::optional<Launch> nextLaunch();
    /// With its newline, if it has one. A line of over a megabyte comes in pieces.
    std::optional<std::string> nextLine();

  private:
    std::optional<Bytes> next(FrameKind kind);

    const Record &record;
    uint64_t offset;
    Bytes output;
    size_t outputTaken = 0;
  };

  explicit Record(const std::string &path);
  Record(const Record &) = delete;
  ~Record();

  /// Nothing if the chunk came after the limit was reached.
  std::optional<Bytes> chunk(Hash hash) const;

  Origin origin;
  /// One for each run.
  std::vector<Ending> endings;

private:
  struct Frame;
  void index();
  Frame frameAt(uint64_t offset) const;
  Bytes contents(const Frame &frame) const;
  Bytes readAt(uint64_t offset, size_t size) const;
  template <class T> T parse(const Bytes &json) const;
  [[noreturn]] void refuse(const llvm::Twine &problem) const;

  std::string path;
  llvm::sys::fs::file_t file = llvm::sys::fs::kInvalidFile;
  std::vector<uint64_t> runStarts;
  std::unordered_map<Hash, uint64_t> chunks;
};

/// Whether writing a record to `path` would lose nothing but an older record.
bool mayReplace(const std::string &path);

/// The value, or a `CannotCompare` that gives `context` and the error.
template <class T> T valueOrThrow(llvm::Expected<T> value, const llvm::Twine &context) {
  if (!value)
    throw CannotCompare(context + ": " + llvm::toString(value.takeError()));
  return std::move(*value);
}

/// Calls `use` on each piece of a file in turn.
void readInPieces(const std::string &path, llvm::function_ref<void(llvm::ArrayRef<uint8_t>)> use);

/// The hash of what `hash` stands for, followed by `bytes`.
Hash chain(Hash hash, llvm::ArrayRef<uint8_t> bytes);

} // namespace cuport::verify
