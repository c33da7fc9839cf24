#include "rewriters/ir/diagnostics.h"

#include "common/containment.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"

#include <mutex>
#include <stdexcept>

namespace cuport {
namespace {

llvm::SourceMgr::DiagKind kindOf(Severity severity) {
  if (severity == Severity::Error)
    return llvm::SourceMgr::DK_Error;
  return severity == Severity::Warning ? llvm::SourceMgr::DK_Warning : llvm::SourceMgr::DK_Note;
}

} // namespace

llvm::StringRef internPath(llvm::StringRef path) {
  static std::mutex mutex;
  static llvm::StringSet<> paths;
  std::scoped_lock lock(mutex);
  return paths.insert(path).first->getKey();
}

void Diagnostics::add(Diagnostic diagnostic) {
  auto isSame = [&](const Diagnostic &old) {
    return old.location == diagnostic.location && old.message == diagnostic.message;
  };
  if (llvm::none_of(diagnostics, isSame))
    diagnostics.push_back(std::move(diagnostic));
}

void Diagnostics::error(Location location, const llvm::Twine &message) {
  add({Severity::Error, location, message.str(), ""});
}

void Diagnostics::warning(Location location, const llvm::Twine &message) {
  add({Severity::Warning, location, message.str(), ""});
}

void Diagnostics::unsupported(Location location, const llvm::Twine &construct,
                              const llvm::Twine &wayOut) {
  add({Severity::Error, location, (construct + " cannot be ported to OpenCL; " + wayOut).str(),
       construct.str()});
}

bool Diagnostics::hasErrors() const {
  return llvm::any_of(diagnostics, [](const auto &one) { return one.severity == Severity::Error; });
}

bool Diagnostics::hasBug() const {
  return llvm::any_of(diagnostics, [](const auto &one) { return one.construct == bug; });
}

void Diagnostics::print(llvm::raw_ostream &out, TextFinder textOf) const {
  for (const auto &[severity, location, message, construct] : diagnostics) {
    llvm::SourceMgr sources;
    llvm::SMLoc place;
    const std::string *text = textOf ? textOf(location.file) : nullptr;
    if (auto file = text ? llvm::MemoryBuffer::getMemBuffer(*text, location.file)
                         : llvm::MemoryBuffer::getFile(location.file)) {
      unsigned buffer = sources.AddNewSourceBuffer(std::move(*file), {});
      place = sources.FindLocForLineAndColumn(buffer, location.line, location.column);
    }
    if (place.isValid())
      sources.PrintMessage(out, place, kindOf(severity), message);
    else if (location)
      llvm::SMDiagnostic(sources, {}, location.file, location.line, location.column - 1,
                         kindOf(severity), message, "", {})
          .print(nullptr, out);
    else
      llvm::SMDiagnostic("cuport", kindOf(severity), message).print(nullptr, out);
  }
}

bool contain(llvm::function_ref<void()> work, Diagnostics &diagnostics) {
  std::optional<Failure> failure = runContained(work);
  if (failure && failure->isBug)
    diagnostics.add({Severity::Error,
                     {},
                     "internal error: " + failure->message +
                         "\nThis is a bug in cuport, not in your program. Please report it.",
                     Diagnostics::bug});
  else if (failure)
    diagnostics.error({}, failure->message);
  return !failure;
}

void internalError(const llvm::Twine &message, Location location) {
  std::string place =
      llvm::formatv("at {0}:{1}:{2}: ", location.file, location.line, location.column);
  throw std::logic_error((location ? place : "") + message.str());
}

} // namespace cuport
