#include "pocl.h"

#include "call.h"
#include "pocl3_branches.h"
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

} // namespace

std::string prepareForPocl(unsigned version, std::string source) {
  source = keepLocalsShared(source);
  if (version < 7)
    return sealBranches(source);

  // PoCL 7 would repeat a load after a barrier instead of keeping its value.
  setenv("POCL_PREGION_VALUE_REMAT", "0", /*overwrite=*/0);
  // Its default way to run a work-group fails on some barriers in branches, and this one does not.
  if (source.find("barrier") != std::string::npos)
    setenv("POCL_WORK_GROUP_METHOD", "cbs", /*overwrite=*/0);
  return source;
}

std::string poclOptions(unsigned version, std::string_view source, std::string_view kernel) {
  if (!version || version >= 7 || !hasBarrierInBranch(source, kernel))
    return "";
  if (version != 3)
    warn(std::string(kernel) + " has a barrier or warp operation in a branch, and PoCL " +
         std::to_string(version) +
         " crashes or gives wrong results on some such kernels. Check it with `cuport verify`, or "
         "use PoCL 3 or 7");
  // Seals alone leave about one in a hundred random kernels of this kind wrong.
  return " -cl-opt-disable";
}

} // namespace cuport::shim
