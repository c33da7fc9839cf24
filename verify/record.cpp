#include "verify/record.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"

#include <unistd.h>

namespace cuport::verify {
namespace {

namespace fs = llvm::sys::fs;
using llvm::support::ulittle32_t;
using llvm::support::ulittle64_t;

constexpr llvm::StringLiteral magic = "cuport record ";
constexpr size_t pieceSize = 1 << 20;
constexpr uint32_t largestFrame = 1 << 30;
/// A chunk counts as at least this much, so that the limit also bounds the index of chunks.
constexpr uint64_t smallestChunk = 1024;

struct Header {
  FrameKind kind;
  ulittle32_t storedSize;
  ulittle32_t size;
  ulittle64_t hash;

  llvm::ArrayRef<uint8_t> bytes() const {
    return {reinterpret_cast<const uint8_t *>(this), sizeof *this};
  }
};

std::string firstLine() { return (magic + llvm::Twine(recordVersion) + "\n").str(); }

[[noreturn]] void failToWrite(const std::string &path, std::error_code error) {
  throw CannotCompare("cannot write '" + path + "': " + error.message());
}

int create(const PendingFile &file, const std::string &path) {
  InterruptionDelay delay;
  int descriptor = -1;
  if (std::error_code error = fs::openFileForWrite(file.path, descriptor, fs::CD_CreateNew))
    failToWrite(path, error);
  return descriptor;
}

} // namespace

void readInPieces(const std::string &path, llvm::function_ref<void(llvm::ArrayRef<uint8_t>)> use) {
  std::string context = "cannot read '" + path + "'";
  fs::file_t file = valueOrThrow(fs::openNativeFileForRead(path), context);
  llvm::scope_exit close([&] { ::close(file); });
  std::vector<char> piece(pieceSize);
  while (size_t size = valueOrThrow(fs::readNativeFile(file, piece), context))
    use(llvm::arrayRefFromStringRef({piece.data(), size}));
}

bool mayReplace(const std::string &path) {
  if (!fs::is_regular_file(path))
    return !fs::exists(path);
  auto file = llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  return file && magic.starts_with((*file)->getBuffer().take_front(magic.size()));
}

Hash chain(Hash hash, llvm::ArrayRef<uint8_t> bytes) {
  ulittle64_t both[] = {ulittle64_t(hash), ulittle64_t(llvm::xxh3_64bits(bytes))};
  return llvm::xxh3_64bits({reinterpret_cast<const uint8_t *>(both), sizeof both});
}

RecordWriter::RecordWriter(const std::string &path, uint64_t limit)
    : path(path), file(path), out(create(file, path), /*shouldClose=*/true), room(limit) {
  out.SetUnbuffered();
  out << firstLine();
}

RecordWriter::~RecordWriter() {
  out.close();
  out.clear_error();
}

void RecordWriter::addFrame(FrameKind kind, llvm::ArrayRef<uint8_t> bytes) {
  Bytes stored;
  llvm::compression::zstd::compress(bytes, stored, /*Level=*/1);
  Header header = {kind, ulittle32_t(stored.size()), ulittle32_t(bytes.size()),
                   ulittle64_t(llvm::xxh3_64bits(bytes))};
  checksum = chain(chain(checksum, header.bytes()), stored);
  out << llvm::toStringRef(header.bytes()) << llvm::toStringRef(stored);
  if (out.has_error())
    failToWrite(path, out.error());
}

void RecordWriter::addFrame(FrameKind kind, const llvm::json::Value &value) {
  std::string text = llvm::formatv("{0}", value);
  addFrame(kind, llvm::arrayRefFromStringRef(text));
}

Hash RecordWriter::addChunk(llvm::ArrayRef<uint8_t> bytes) {
  Hash hash = llvm::xxh3_64bits(bytes);
  uint64_t cost = std::max<uint64_t>(bytes.size(), smallestChunk);
  if (cost <= room && chunks.insert(hash).second) {
    room -= cost;
    addFrame(FrameKind::Chunk, bytes);
  }
  return hash;
}

void RecordWriter::addLaunch(const Launch &launch) { addFrame(FrameKind::Launch, toJSON(launch)); }

void RecordWriter::endRun(const std::string &outputFile, const Ending &ending) {
  readInPieces(outputFile, [&](auto piece) { addFrame(FrameKind::Output, piece); });
  addFrame(FrameKind::Ending, toJSON(ending));
}

void RecordWriter::finish(const Origin &origin) {
  addFrame(FrameKind::Origin, toJSON(origin));
  ulittle64_t trailer(checksum);
  out.write(reinterpret_cast<const char *>(&trailer), sizeof trailer);
  if (std::error_code error = out.has_error() ? out.error() : file.keep())
    failToWrite(path, error);
}

struct Record::Frame : Header {
  /// Where its stored bytes are.
  uint64_t start;
  uint64_t end() const { return start + storedSize; }
};

Record::Record(const std::string &path)
    : path(path),
      file(valueOrThrow(fs::openNativeFileForRead(path), "cannot read '" + path + "'")) {
  index();
}

Record::~Record() { ::close(file); }

void Record::refuse(const llvm::Twine &problem) const {
  throw CannotCompare("'" + path + "' " + problem);
}

Bytes Record::readAt(uint64_t offset, size_t size) const {
  Bytes bytes;
  bytes.resize_for_overwrite(size);
  llvm::MutableArrayRef<char> to(reinterpret_cast<char *>(bytes.data()), size);
  bytes.truncate(
      valueOrThrow(fs::readNativeFileSlice(file, to, offset), "cannot read '" + path + "'"));
  return bytes;
}

Record::Frame Record::frameAt(uint64_t offset) const {
  Bytes bytes = readAt(offset, sizeof(Header));
  if (bytes.size() < sizeof(Header))
    refuse("is truncated; record it again");
  Header header;
  memcpy(&header, bytes.data(), sizeof header);
  if (header.size > largestFrame || header.storedSize > largestFrame)
    refuse("is damaged; record it again");
  return {header, offset + sizeof header};
}

Bytes Record::contents(const Frame &frame) const {
  Bytes bytes;
  if (llvm::errorToBool(llvm::compression::zstd::decompress(readAt(frame.start, frame.storedSize),
                                                            bytes, frame.size)))
    refuse("is damaged; record it again");
  return bytes;
}

template <class T> T Record::parse(const Bytes &json) const {
  return valueOrThrow(llvm::json::parse<T>(llvm::toStringRef(json)), "'" + path + "' is damaged");
}

void Record::index() {
  Bytes start = readAt(0, 32);
  llvm::StringRef version = llvm::toStringRef(start).split('\n').first;
  unsigned number = 0;
  if (!version.consume_front(magic) || version.getAsInteger(10, number))
    refuse("is not a cuport record; make one with --record");
  if (number != recordVersion)
    refuse("has format version " + version + ", and this cuport reads version " +
           llvm::Twine(recordVersion) + "; record it again");

  Hash checksum = 0;
  runStarts.push_back(firstLine().size());
  for (uint64_t offset = runStarts.back();;) {
    Frame frame = frameAt(offset);
    checksum = chain(chain(checksum, frame.bytes()), readAt(frame.start, frame.storedSize));
    Bytes trailer = readAt(frame.end(), sizeof(Hash) + 1);
    if (trailer.size() < sizeof(Hash))
      refuse("is truncated; record it again");
    if (frame.kind == FrameKind::Chunk) {
      chunks[frame.hash] = offset;
    } else if (frame.kind == FrameKind::Ending) {
      endings.push_back(parse<Ending>(contents(frame)));
      runStarts.push_back(frame.end());
    } else if (frame.kind == FrameKind::Origin) {
      if (trailer.size() > sizeof(Hash) || endings.empty() ||
          llvm::support::endian::read64le(trailer.data()) != checksum)
        refuse("is damaged; record it again");
      origin = parse<Origin>(contents(frame));
      return;
    }
    offset = frame.end();
  }
}

std::optional<Bytes> Record::chunk(Hash hash) const {
  auto found = chunks.find(hash);
  if (found == chunks.end())
    return std::nullopt;
  return contents(frameAt(found->second));
}

std::optional<Bytes> Record::Cursor::next(FrameKind kind) {
  for (;;) {
    Frame frame = record.frameAt(offset);
    if (frame.kind == FrameKind::Ending)
      return std::nullopt;
    offset = frame.end();
    if (frame.kind == kind)
      return record.contents(frame);
  }
}

std::optional<Launch> Record::Cursor::nextLaunch() {
  std::optional<Bytes> json = next(FrameKind::Launch);
  if (!json)
    return std::nullopt;
  auto launch = record.parse<Launch>(*json);
  for (const Snapshot &snapshot : launch.snapshots)
    if (snapshot.before.size() != llvm::divideCeil(snapshot.size, chunkSize) ||
        snapshot.after.size() != snapshot.before.size())
      record.refuse("is damaged; record it again");
  return launch;
}

std::optional<std::string> Record::Cursor::nextLine() {
  std::string line;
  while (!line.ends_with('\n') && line.size() < pieceSize) {
    if (outputTaken == output.size()) {
      std::optional<Bytes> piece = next(FrameKind::Output);
      if (!piece)
        break;
      output = std::move(*piece);
      outputTaken = 0;
    }
    llvm::StringRef rest = llvm::toStringRef(output).substr(outputTaken, pieceSize - line.size());
    rest = rest.take_front(std::min(rest.find('\n'), rest.size() - 1) + 1);
    line += rest;
    outputTaken += rest.size();
  }
  return line.empty() ? std::nullopt : std::optional(line);
}

} // namespace cuport::verify
