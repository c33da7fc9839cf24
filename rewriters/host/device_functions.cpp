// A `__device__` function lives in the OpenCL source. It leaves the host's file, unless the code
// that stays names it or its class depends on it: then only its body goes.
#include "rewriters/host/steps.h"

#include "clang/AST/ASTContext.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringSet.h"

namespace cuport::host {
namespace {

using namespace clang;

constexpr const char *term = "__device__";

std::optional<TokenRange> bodyOf(const FunctionDecl &function, const Tokens &tokens) {
  if (!function.doesThisDeclarationHaveABody() || function.isDefaulted())
    return std::nullopt;
  return tokens.rangeOf(function.getBody()->getSourceRange());
}

/// All tokens of a declaration that can go without changing what its class is like.
std::optional<TokenRange> removableRange(const FunctionDecl &function, const Tokens &tokens) {
  if (const auto *method = dyn_cast<CXXMethodDecl>(&function))
    if (isa<CXXConstructorDecl, CXXDestructorDecl, CXXConversionDecl>(method) ||
        method->isVirtual() || method->getOverloadedOperator() == OO_Equal ||
        method->getOverloadedOperator() == OO_Call)
      return std::nullopt;
  auto [first, last] =
      tokens.rangeOf({withTemplate(&function)->getBeginLoc(), function.getEndLoc()});
  first = tokens.declarationStart(first);
  while (!function.doesThisDeclarationHaveABody() && tokens.is(last + 1, tok::kw___attribute))
    last = tokens.closing(last + 2);
  if (tokens.is(last + 1, tok::semi))
    last++;
  bool sharesDeclaration = tokens.is(tokens.indexOf(function.getLocation()) - 1, tok::comma) ||
                           (!tokens.is(last, tok::semi) && !tokens.is(last, tok::r_brace));
  return sharesDeclaration ? std::nullopt : std::optional(TokenRange{first, last});
}

/// `span` with the comment just above it, and the lines and blank line that it would leave empty.
Span withSurroundings(Span span, const FunctionDecl &function, const Tokens &tokens) {
  StringRef text = span.file->text;
  span.begin = tokens.startOfComment(span, *withTemplate(&function));
  StringRef before = text.take_front(span.begin).rtrim(" \t");
  auto [restOfLine, following] = text.drop_front(span.end).split('\n');
  if (!(before.empty() || before.ends_with("\n")) ||
      !(restOfLine.trim().empty() || restOfLine.trim().starts_with("//")))
    return span;
  bool followsBlankLine = before.empty() || before.ends_with("\n\n") || before.ends_with("\n\r\n");
  if (followsBlankLine && following.split('\n').first.trim().empty())
    following = following.split('\n').second;
  return {span.file, before.size(), text.size() - following.size()};
}

struct DeviceFunction {
  const FunctionDecl *decl;
  /// Set if the whole declaration can be taken out of the text.
  std::optional<TokenRange> range;
};

/// The names of the functions that the code which stays on the host refers to.
llvm::StringSet<> neededNames(llvm::ArrayRef<DeviceFunction> functions, const Survey &survey,
                              const Tokens &tokens) {
  llvm::StringSet<> names;
  for (size_t known = -1; known != names.size();) {
    known = names.size();
    llvm::BitVector isGone(tokens.size());
    auto hide = [&](std::optional<TokenRange> range) {
      if (range)
        isGone.set(range->first, range->last + 1);
    };
    for (const FunctionDecl *function : survey.functions)
      if (isKernel(*function) || (isDeviceOnly(*function) && !needsBody(*function)))
        hide(bodyOf(*function, tokens));
    for (const LambdaExpr *lambda : survey.lambdas)
      if (isDeviceOnly(*lambda->getCallOperator()))
        hide(tokens.rangeOf(lambda->getBody()->getSourceRange()));
    for (const auto &[function, range] : functions)
      if (!names.contains(function->getNameAsString()))
        hide(range);

    for (size_t i = 0; i < tokens.size(); i++)
      if (!isGone[i] && tokens.is(i, tok::identifier))
        names.insert(tokens.text(i));
    for (auto [function, location] : survey.deviceFunctionUses)
      if (!isGone[tokens.indexOf(location)])
        names.insert(function->getNameAsString());
  }
  return names;
}

} // namespace

bool needsBody(const FunctionDecl &function) {
  return function.isConstexpr() || function.getDeclaredReturnType()->getContainedAutoType();
}

bool canRemove(const FunctionDecl &function, const Tokens &tokens) {
  std::optional<TokenRange> range = removableRange(function, tokens);
  return range && tokens.wholeMacros(*range).first == range->first &&
         tokens.wholeMacros(*range).last == range->last && tokens.spanOf(*range);
}

void removeDeviceFunctions(const Survey &survey, Editor &editor) {
  const Tokens &tokens = editor.tokens;
  std::vector<DeviceFunction> functions;
  llvm::StringSet<> staying;
  for (const FunctionDecl *function : llvm::make_filter_range(
           survey.functions, [](const FunctionDecl *one) { return isDeviceOnly(*one); })) {
    bool isWhole = canRemove(*function, tokens);
    functions.push_back({function, isWhole ? removableRange(*function, tokens) : std::nullopt});
    // A library's templates may name it, and the survey does not look into them.
    if (!isWhole || !tokens.unit.libraryFiles.empty())
      staying.insert(function->getNameAsString());
  }

  for (const FunctionDecl *kernel : survey.functions)
    if (isLeftToLauncher(*kernel, editor))
      editor.replaceText(
          withSurroundings(*tokens.spanOf(*removableRange(*kernel, tokens)), *kernel, tokens), "",
          "__global__", Edit::Remove);

  llvm::StringSet<> needed = neededNames(functions, survey, tokens);
  for (const auto &[function, range] : functions) {
    std::string name = function->getNameAsString();
    if (range) {
      Span span = *tokens.spanOf(*range);
      editor.replaceText(withSurroundings(span, *function, tokens), "", term,
                         needed.contains(name) || staying.contains(name) ? Edit::Keep
                                                                         : Edit::Remove);
    }
    std::optional<TokenRange> body = bodyOf(*function, tokens);
    if (body && !needsBody(*function) && body->last > body->first + 1)
      editor.replace(*body,
                     isa<CXXConstructorDecl, CXXDestructorDecl>(function) ? "{}"
                                                                          : deviceOnlyBody(tokens),
                     term);
  }
}

} // namespace cuport::host
