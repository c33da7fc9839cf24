// The host fills in a lambda's captures and the device reads them, so both must see the same ones.
#include "rewriters/host/captures.h"

#include "rewriters/host/survey.h"
#include "rewriters/lower/source.h"

#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringExtras.h"

namespace cuport::host {
namespace {

using namespace clang;

struct Closure {
  Location location;
  std::string captures;
};

/// Adds the closures that an object of `type` holds, each before those that it has captured.
void addClosures(QualType type, std::vector<Closure> &closures) {
  const CXXRecordDecl *record = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!record || !record->hasDefinition())
    return;
  if (record->isLambda()) {
    std::vector<std::string> names;
    for (const LambdaCapture &capture : record->captures())
      names.push_back(capture.capturesVariable() ? capture.getCapturedVar()->getNameAsString()
                                                 : "this");
    closures.push_back(
        {lower::locationOf(record->getLocation(), record->getASTContext().getSourceManager()),
         "[" + llvm::join(names, ", ") + "]"});
  }
  for (const CXXBaseSpecifier &base : record->bases())
    addClosures(base.getType(), closures);
  for (const FieldDecl *field : record->fields())
    addClosures(field->getType(), closures);
}

/// By the kernel's symbol.
std::map<std::string, std::vector<Closure>> closuresOf(const frontend::Unit &unit) {
  std::map<std::string, std::vector<Closure>> all;
  Survey survey(unit);
  for (const FunctionDecl *kernel : survey.kernels)
    for (const ParmVarDecl *parameter : kernel->parameters())
      addClosures(parameter->getType(), all[lower::symbolOf(*kernel)]);
  return all;
}

} // namespace

void compareCaptures(const frontend::Unit &forDevice, const frontend::Unit &forHost,
                     Diagnostics &diagnostics) {
  auto onDevice = closuresOf(forDevice);
  for (const auto &[symbol, onHost] : closuresOf(forHost))
    for (auto [hosts, devices] : llvm::zip(onHost, onDevice[symbol])) {
      if (hosts.captures == devices.captures)
        continue;
      diagnostics.error(hosts.location,
                        "this lambda captures " + hosts.captures + " on the host, but " +
                            devices.captures +
                            " under __CUDA_ARCH__; list its captures in its brackets");
      break;
    }
}

} // namespace cuport::host
