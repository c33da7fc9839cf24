// `k<<<g, b>>>(a)` becomes a call of a port's launcher, or else `(cuport::configure(g, b), k(a))`,
// so that the host compiler still resolves overloads, deduces template arguments and converts
// values.
#include "rewriters/host/steps.h"

#include "llvm/ADT/StringExtras.h"

namespace cuport::host {
namespace {

using llvm::StringRef;

constexpr const char *term = "<<<";

struct Launch {
  /// The first token of the kernel's name, then `<<<`, `>>>` and the last `)`.
  size_t callee, open, close, end;
};

std::string onOneLine(llvm::StringRef text) {
  if (text.contains("//") || (text.contains("#") && !text.contains("##")))
    return text.str();
  std::string line;
  for (llvm::StringRef piece : llvm::split(text, '\n'))
    line.append(line.empty() ? "" : " ").append(piece.trim(" \t\r\\"));
  return line;
}

/// What takes the place of all up to the sizes, of the `>>>`, and of the last `)`.
struct Replacement {
  std::string opening, middle, closing;
  /// The middle replaces the `(` of the arguments too.
  bool takesParenthesis;
};

/// `callee` is the text that names the kernel.
Replacement replacementFor(const Launch &launch, const std::string &callee, const Editor &editor) {
  const Tokens &tokens = editor.tokens;
  if (const Plan *plan = editor.plan) {
    auto found = plan->launchers.find(placeOfLaunch(launch.open, tokens));
    if (found != plan->launchers.end())
      return {plan->launcherScope + "::" + (found->second.empty() ? callee : found->second) + "({",
              launch.end == launch.close + 2 ? "}" : "}, ", ")", true};
  }
  bool isLibrarys = tokens.unit.isInLibrary(tokens.location(launch.open));
  return {"(" + shimFunction("configure", tokens) + "(",
          "), " + (isLibrarys ? "cuport::byAddress(" + callee + ")" : callee), "))", false};
}

/// Edits the launch where it is written, which may be in the definition of a macro.
bool editInText(const Launch &launch, Editor &editor) {
  const Tokens &tokens = editor.tokens;
  auto callee = tokens.spanBeside(launch.open, {launch.callee, launch.open - 1});
  auto open = tokens.spanBeside(launch.open, {launch.open, launch.open});
  auto close = tokens.spanBeside(launch.open, {launch.close, launch.close});
  auto end = tokens.spanBeside(launch.open, {launch.end, launch.end});
  if (!callee || !open || !close || !end || end->text() != ")" ||
      !tokens.areWrittenTogether(launch.open, launch.close))
    return false;
  // Parts in different arguments of a macro cannot be moved past each other.
  bool isInArgument =
      tokens.location(launch.open).isMacroID() && tokens.spanOf({launch.open, launch.open});
  if (isInArgument && !tokens.spanOf({launch.callee, launch.end}))
    return false;

  // The chevrons may be written apart, as `<< <`, and have blanks around them.
  llvm::StringRef text = open->file->text;
  size_t afterOpen = open->begin, afterClose = close->end, beforeClose = close->end;
  for (int i = 0; i < 3; i++) {
    afterOpen = text.find('<', afterOpen) + 1;
    beforeClose = text.rfind('>', beforeClose);
  }
  afterOpen = text.find_first_not_of(" \t", afterOpen);
  beforeClose = text.take_front(beforeClose).rtrim(" \t").size();
  afterClose = text.find_first_not_of(" \t", afterClose);

  auto [opening, middle, closing, takesParenthesis] =
      replacementFor(launch, onOneLine(callee->text()), editor);
  if (takesParenthesis) {
    auto start = tokens.spanBeside(launch.open, {launch.close + 1, launch.close + 1});
    // A macro's arguments may be empty in one use and not in another.
    if (!start || start->text() != "(" ||
        (launch.end == launch.close + 2 && !text.slice(start->end, end->begin).trim().empty()))
      return false;
    StringRef gap = text.slice(afterClose, start->begin),
              rest = text.drop_front(start->end).ltrim(" \t");
    afterClose = text.size() - rest.size();
    if (!gap.empty() || rest.starts_with("\n") || rest.starts_with("\r"))
      middle = StringRef(middle).rtrim().str() + gap.str();
  }
  editor.replaceText({open->file, callee->begin, afterOpen}, opening, term);
  editor.replaceText({open->file, beforeClose, afterClose}, middle, term);
  if (!takesParenthesis)
    editor.replaceText(*end, closing, term);
  return true;
}

void rewrite(const Launch &launch, Editor &editor) {
  const Tokens &tokens = editor.tokens;
  Editor::Reach reach = editInText(launch, editor) ? Editor::IfExpanded : Editor::ByExpanding;
  auto [opening, middle, closing, takesParenthesis] =
      replacementFor(launch, tokens.print({launch.callee, launch.open - 1}), editor);
  editor.replace({launch.callee, launch.open}, opening, term, reach);
  editor.replace({launch.close, launch.close + takesParenthesis}, middle, term, reach);
  editor.replace({launch.end, launch.end}, closing, term, reach);
}

/// The launch of a kernel by its name, told from the tokens alone.
std::optional<Launch> launchAround(size_t open, const Tokens &tokens) {
  using namespace clang;
  size_t callee = open - 1, close = open;
  for (int depth = 0; callee > 0; callee--) {
    depth += tokens.is(callee, tok::greater) + 2 * tokens.is(callee, tok::greatergreater);
    if (depth <= 0)
      break;
    depth -= tokens.is(callee, tok::less);
  }
  while (tokens.is(callee - 1, tok::coloncolon))
    callee -= tokens.is(callee - 2, tok::identifier) ? 2 : 1;
  while (close < tokens.size() && !tokens.is(close, tok::greatergreatergreater))
    close++;
  bool isNamed = tokens.is(callee, tok::identifier) || tokens.is(callee, tok::coloncolon);
  if (!isNamed || !tokens.is(close + 1, tok::l_paren))
    return std::nullopt;
  return Launch{callee, open, close, tokens.closing(close + 1)};
}

} // namespace

void rewriteLaunches(const Survey &survey, Editor &editor) {
  const Tokens &tokens = editor.tokens;
  llvm::DenseSet<size_t> done;
  for (const clang::CUDAKernelCallExpr *call : survey.launches) {
    auto [open, close] = tokens.rangeOf(call->getConfig()->getSourceRange());
    if (done.insert(open).second)
      rewrite({tokens.indexOf(call->getCallee()->getBeginLoc()), open, close,
               tokens.closing(close + 1)},
              editor);
  }
  // Clang drops a launch that has an error, which a template may have if it is never used.
  for (size_t open = 1; open < tokens.size(); open++)
    if (tokens.is(open, clang::tok::lesslessless) && !done.contains(open))
      if (std::optional<Launch> launch = launchAround(open, tokens))
        rewrite(*launch, editor);
}

} // namespace cuport::host
