#include "rewriters/ir/diagnostics.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/SourceMgr.h"

#include <mutex>

namespace cuport {
namespace {

constexpr int internalErrorStatus = 70; // EX_SOFTWARE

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

void Diagnostics::print(llvm::raw_ostream &out) const {
  for (const auto &[severity, location, message, construct] : diagnostics) {
    llvm::SourceMgr sources;
    llvm::SMLoc place;
    if (auto file = llvm::MemoryBuffer::getFile(location.file)) {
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

void internalError(const llvm::Twine &message, Location location) {
  if (location)
    llvm::errs() << location.file << ':' << location.line << ':' << location.column << ": ";
  llvm::errs() << "internal error: " << message
               << "\nThis is a bug in cuport, not in your program. Please report it.\n";
  llvm::sys::RunInterruptHandlers();
  llvm::sys::Process::Exit(internalErrorStatus, /*NoCleanup=*/true);
}

} // namespace cuport
