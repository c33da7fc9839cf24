// Calls the translator as a program other than cuport would.
#include "rewriters/host/translation.h"
#include "tool/support/toolchain.h"

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
#include <future>

namespace {

using namespace cuport;

Request requestFor(const std::string &header) {
  tool::Flags flags = *tool::parseFlags({}, "/nowhere");
  Request request;
  request.headers = *tool::findHeaders(flags);
  request.units = {{flags.frontendOptions("main.cu"), flags.device}};
  request.units[0].source.savedFiles = {
      {"/nowhere/main.cu", "#include \"value.h\"\n__global__ void k(int *a) { *a = value(); }"},
      {"/nowhere/value.h", "__device__ int value() { return " + header + "; }"}};
  return request;
}

std::string outcomeOf(const Request &request) {
  Diagnostics diagnostics;
  if (std::optional<Translation> translation = translate(request, diagnostics))
    return translation->programs.front().source;
  std::string messages;
  llvm::raw_string_ostream out(messages);
  printDiagnostics(diagnostics, request, out);
  return messages;
}

void failWith(void (*failure)()) {
  Request request = requestFor("1");
  request.hooks.onParse = [=](clang::ASTContext &) { failure(); };
  llvm::outs() << outcomeOf(request);
}

volatile std::sig_atomic_t ownSignals = 0;

} // namespace

int main() {
  std::signal(SIGSEGV, [](int) { ownSignals = ownSignals + 1; });
  llvm::outs() << outcomeOf(requestFor("absent"));
  failWith([] { internalError("a broken rule"); });
  failWith([] { llvm::report_fatal_error("a fatal error"); });
  failWith([] { llvm::report_bad_alloc_error("no room"); });
  failWith([] {
    // The signal of another thread is the program's own.
    std::async(std::launch::async, raise, SIGSEGV).wait();
    raise(SIGSEGV);
  });
  raise(SIGSEGV);
  llvm::outs() << "own signals: " << int(ownSignals) << '\n';

  auto first = std::async(std::launch::async, outcomeOf, requestFor("41"));
  auto second = std::async(std::launch::async, outcomeOf, requestFor("42"));
  llvm::outs() << first.get() << second.get();
}
