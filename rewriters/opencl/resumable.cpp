// A resumable kernel calls a helper again after each meeting inside it. So a helper that only
// computes between its meetings needs no second definition: its calls just go to other functions.
#include "rewriters/opencl/helpers.h"

namespace cuport::opencl {
namespace {

constexpr llvm::StringLiteral suffix = "_resumable";
/// The length of `cuport_thread_t::answers`.
constexpr unsigned mostMeetings = 16;

} // namespace

std::optional<unsigned> Helpers::meetingsIn(llvm::StringRef text, llvm::StringRef own) {
  unsigned count = 0;
  bool loops = false, isPossible = true;
  forEachIdentifier(text, [&](llvm::StringRef name) {
    loops |= name == "for" || name == "while";
    std::optional<unsigned> inner = name == own ? 0 : meetingsOf(name);
    isPossible &= inner.has_value();
    count += inner.value_or(0);
  });
  if (!isPossible || (loops && count) || count > mostMeetings)
    return std::nullopt;
  return count;
}

std::optional<unsigned> Helpers::meetingsOf(llvm::StringRef name) {
  if (auto known = meetings.find(name); known != meetings.end())
    return known->second;
  if (name == "barrier")
    return std::nullopt;
  std::string resumable = (name + suffix).str();
  if (defines(resumable))
    return 1;
  if (!defines(name))
    return 0;
  meetings[name] = 0;
  std::string text = texts[byName.lookup(name)];
  std::optional<unsigned> count = meetingsIn(text, name);
  meetings[name] = count;
  if (count > 0u)
    expand(resumable, "", redirected(text, name, "self"));
  return count;
}

std::string Helpers::redirected(llvm::StringRef text, llvm::StringRef own, llvm::StringRef self) {
  std::string result;
  llvm::StringRef rest = text;
  forEachIdentifier(text, [&](llvm::StringRef name) {
    if (name.begin() < rest.begin() || (name != "active" && meetingsOf(name) == 0u))
      return;
    bool isDefinition = name == own;
    result.append(rest.begin(), name.begin());
    rest = rest.drop_front(name.end() - rest.begin());
    if (name == "active") {
      result += "true";
      return;
    }
    rest.consume_front("(");
    for (llvm::StringRef dropped :
         {"void", "__local ulong *scratch", "scratch", "bool active", "active"}) {
      llvm::StringRef after = rest;
      if (after.consume_front(dropped) && (after.consume_front(",") || after.starts_with(")")))
        rest = after.ltrim();
    }
    result += (name + suffix + "(" + (isDefinition ? "cuport_thread_t *" : "") + self +
               (rest.starts_with(")") ? "" : ", "))
                  .str();
  });
  return result + rest.str();
}

std::optional<std::string> Helpers::resumable(llvm::StringRef call, llvm::StringRef self) {
  if (meetingsIn(call, "").value_or(0) == 0)
    return std::nullopt;
  return redirected(call, "", self);
}

} // namespace cuport::opencl
