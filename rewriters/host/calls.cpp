// The runtime calls that have one OpenCL counterpart take the shim's name for it.
#include "rewriters/host/steps.h"
#include "rewriters/terms/host_calls.h"

#include "llvm/ADT/StringSet.h"

namespace cuport::host {
namespace {

using namespace clang;

/// The text `, direction` at the end of the call whose name is the token `name`.
std::optional<Span> directionOf(size_t name, StringRef direction, const Tokens &tokens) {
  size_t last = tokens.closing(name + 1) - 1;
  if (tokens.text(last) != direction || !tokens.is(last - 1, tok::comma) ||
      !tokens.areWrittenTogether(name, last) || !tokens.areWrittenTogether(name, last - 1))
    return std::nullopt;
  return tokens.spanBeside(name, {last - 1, last});
}

void rename(size_t name, Editor &editor) {
  const Tokens &tokens = editor.tokens;
  for (const terms::HostCall &call : terms::hostCalls) {
    if (tokens.text(name) != StringRef(call.cuda))
      continue;
    std::optional<Span> written = tokens.spanBeside(name, {name, name});
    if (!written || written->text() != StringRef(call.cuda))
      return;
    if (!call.direction.empty()) {
      std::optional<Span> direction = directionOf(name, call.direction, tokens);
      if (!direction || direction->text().contains('/') || direction->text().contains('#'))
        continue;
      editor.replaceText(*direction, "", call.cuda);
    }
    return editor.replaceText(*written, "cuport::" + std::string(call.shim), call.cuda);
  }
}

} // namespace

void renameCalls(const Survey &survey, Editor &editor) {
  llvm::StringSet<> usersOwn;
  for (const FunctionDecl *function : survey.functions)
    usersOwn.insert(function->getNameAsString());
  const Tokens &tokens = editor.tokens;
  for (size_t i = 0; i < tokens.size(); i++) {
    bool isMember = tokens.is(i - 1, tok::period) || tokens.is(i - 1, tok::arrow);
    if (tokens.is(i, tok::identifier) && tokens.is(i + 1, tok::l_paren) && !isMember &&
        !usersOwn.contains(tokens.text(i)))
      rename(i, editor);
  }
}

} // namespace cuport::host
