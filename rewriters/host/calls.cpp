// Lists the runtime calls and launches, for `cuport explain`.
#include "rewriters/host/steps.h"
#include "rewriters/lower/source.h"

namespace cuport::host {
namespace {

using namespace clang;

/// The tokens as they are written, if they are in one piece on one line.
std::string textOf(TokenRange range, const Tokens &tokens) {
  std::optional<Span> span = tokens.spanOf(range);
  // After chevrons that are written apart, the text starts with the last of them.
  return span && !span->text().contains('\n') ? span->text().ltrim("< ").str()
                                              : tokens.print(range);
}

/// The arguments from the token `first` up to `end`.
std::vector<std::string> argumentsOf(size_t first, size_t end, const Tokens &tokens) {
  std::vector<std::string> arguments;
  for (size_t i = first; i <= end && first < end; i++) {
    if (i == end || tokens.is(i, tok::comma)) {
      arguments.push_back(textOf({first, i - 1}, tokens));
      first = i + 1;
    } else if (tokens.is(i, tok::l_paren) || tokens.is(i, tok::l_brace)) {
      i = tokens.closing(i);
    }
  }
  return arguments;
}

std::vector<uint64_t> constantSize(const CallExpr &sizes, unsigned index,
                                   const ASTContext &context) {
  Expr::EvalResult result;
  if (sizes.isInstantiationDependent() || !sizes.getArg(index)->EvaluateAsRValue(result, context) ||
      !result.Val.isStruct())
    return {};
  auto along = [&](unsigned axis) {
    return result.Val.getStructField(axis).getInt().getZExtValue();
  };
  return {along(0), along(1), along(2)};
}

Call launchOf(const CUDAKernelCallExpr &launch, const Tokens &tokens) {
  auto written = [&](const CallExpr &call) {
    std::vector<std::string> texts;
    for (const Expr *argument : call.arguments())
      if (!argument->isDefaultArgument())
        texts.push_back(textOf(tokens.rangeOf(argument->getSourceRange()), tokens));
    return texts;
  };
  const CallExpr &sizes = *launch.getConfig();
  SourceLocation start = launch.getCallee()->getBeginLoc();
  const FunctionDecl *kernel = launch.getDirectCallee();
  return {lower::locationOf(start, tokens.sources),
          textOf({tokens.indexOf(start), tokens.indexOf(sizes.getBeginLoc()) - 1}, tokens),
          written(launch),
          written(sizes),
          kernel && !kernel->isTemplated() ? lower::symbolOf(*kernel) : "",
          constantSize(sizes, 0, tokens.unit.context()),
          constantSize(sizes, 1, tokens.unit.context())};
}

} // namespace

std::vector<Call> listCalls(const Survey &survey, const Tokens &tokens) {
  // A launch in a template is listed as its last instantiation.
  std::map<size_t, Call> calls;
  for (const CUDAKernelCallExpr *launch : survey.launches)
    if (!tokens.unit.isInLibrary(launch->getExprLoc()))
      calls[tokens.indexOf(launch->getConfig()->getBeginLoc())] = launchOf(*launch, tokens);
  for (size_t i = 0; i < tokens.size(); i++)
    if (tokens.text(i).starts_with("cuda") && tokens.is(i + 1, tok::l_paren) &&
        !tokens.unit.isInLibrary(tokens.location(i)))
      calls[i] = {lower::locationOf(tokens.location(i), tokens.sources), tokens.text(i).str(),
                  argumentsOf(i + 2, tokens.closing(i + 1), tokens)};
  auto inOrder = llvm::make_second_range(calls);
  return {inOrder.begin(), inOrder.end()};
}

} // namespace cuport::host
