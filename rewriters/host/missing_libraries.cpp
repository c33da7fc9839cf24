// A machine may have NVIDIA's own build of a library that cuport lacks. It would take our pointers
// for its own, and its faults would go unseen.
#include "rewriters/frontend/libraries.h"
#include "rewriters/host/steps.h"
#include "rewriters/lower/source.h"

#include "clang/Basic/SourceManager.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace cuport::host {
namespace {

using namespace clang;

bool takesStream(const FunctionDecl &function) {
  return llvm::any_of(function.parameters(), [](const ParmVarDecl *parameter) {
    const RecordDecl *record = parameter->getType()->getPointeeCXXRecordDecl();
    return record && record->getName() == "CUstream_st";
  });
}

} // namespace

void refuseMissingLibraries(const Survey &survey, Editor &editor, Diagnostics &diagnostics) {
  const SourceManager &sources = editor.tokens.sources;
  llvm::DenseMap<const FunctionDecl *, const frontend::Library *> owners;
  llvm::DenseSet<const frontend::Library *> refused;
  for (const auto &[function, location] : survey.cFunctionUses) {
    auto [owner, isNew] = owners.try_emplace(function);
    if (isNew)
      owner->second = frontend::libraryWithHeader(llvm::sys::path::filename(
          sources.getFilename(sources.getFileLoc(function->getLocation()))));
    const frontend::Library *library = owner->second;
    if (!library || library != frontend::libraryDeclaring(function->getName()))
      continue;
    if (!library->failure) {
      if (refused.insert(library).second)
        diagnostics.unsupported(lower::locationOf(location, sources), library->name,
                                library->wayOut);
    } else if (takesStream(*function)) {
      size_t name = editor.tokens.indexOf(location);
      editor.replace(
          {name, name},
          llvm::formatv(R"(([](...) {{ return fputs("cuport: {0} failed: {1} cannot use )"
                        R"(OpenCL's memory; {2}\n", stderr), {3}; }))",
                        function->getName(), library->name, library->wayOut, library->failure),
          "");
    }
  }
}

} // namespace cuport::host
