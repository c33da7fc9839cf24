#include "pocl.h"

#include "call.h"
#include "outline.h"
#include "signature.h"

#include <algorithm>
#include <cstdlib>

namespace cuport::shim {
namespace {

/// On a CPU a `__local` variable is an ordinary static one to LLVM, which moves it to the stack if
/// every work-item writes it before reading it. An annotation holds its address, so it stays.
std::string keepLocalsShared(std::string_view source) {
  Tokens tokens = tokenize(source);
  std::vector<Edit> edits;
  for (auto token = tokens.begin(); token != tokens.end(); ++token) {
    if (*token != "__local" && *token != "local")
      continue;
    auto next = std::find_if(token, tokens.end(), [](std::string_view word) {
      return !isWordCharacter(word[0]) && word != "(";
    });
    size_t end = token->data() + token->size() - source.data();
    if (next != tokens.end() && *next != "*")
      edits.push_back({end, end, " __attribute__((annotate(\"shared\")))"});
  }
  return applyEdits(source, edits);
}

/// Before 7 it takes some blocks for uniform that are not, and keeps one copy of what they compute.
/// Its search for them stops at a branch that work-items take differently.
std::string openWithFork(std::string_view source) {
  const char *fork = " { void cuport_fork(void) __asm__(\"llvm.sideeffect\")"
                     " __attribute__((convergent, noduplicate, nomerge));"
                     " if (get_local_id(0) & 1) cuport_fork(); else cuport_fork();"
                     " barrier(CLK_LOCAL_MEM_FENCE); }";
  Outline outline(source);
  std::set<std::string_view> meeting = outline.namesCalling("barrier");
  std::vector<Edit> edits;
  for (const Outline::Function &function : outline.functions)
    if (function.isKernel && meeting.count(outline.tokens[function.name]))
      edits.push_back(outline.insertionAfter(function.body, fork));
  return applyEdits(source, edits);
}

} // namespace

std::string prepareForPocl(unsigned version, std::string source) {
  source = keepLocalsShared(source);
  if (version < 7)
    return openWithFork(source);
  // PoCL 7 would repeat a load after a barrier instead of keeping its value.
  setenv("POCL_PREGION_VALUE_REMAT", "0", /*overwrite=*/0);
  return source;
}

std::string poclOptions(unsigned, std::string_view, std::string_view) { return ""; }

} // namespace cuport::shim
