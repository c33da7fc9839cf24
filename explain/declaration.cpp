// Finds the text of each change that the translator recorded, on both sides.
#include "explain/declaration.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

#include <set>

namespace cuport::explain {
namespace {

using device::Change;
using llvm::StringRef;

bool isSpace(StringRef word) {
  return llvm::is_contained({"__global", "__local", "__constant", "__private", "cuport_pointer"},
                            word);
}

/// Whether `token` is `name`, perhaps with the ending that keeps it from clashing.
bool isNamed(const Token &token, StringRef name) {
  StringRef rest = token.text;
  return rest.consume_front(name) && (rest.empty() || rest.rtrim("0123456789") == "_");
}

class Marker {
public:
  Marker(const Declaration &declaration, const terms::Glossary &glossary, std::vector<Note> &notes)
      : declaration(declaration), glossary(glossary), notes(notes),
        left(declaration.cuda->code(declaration.left.first, declaration.left.last)),
        right(declaration.port->code(declaration.right.first, declaration.right.last)) {
    for (const Token &token : left)
      inCuda.insert(token.text);
    for (const Token &token : right)
      inPort.insert(token.text);
  }

  void mark(const Change &change) {
    const terms::Term *term = glossary.find(change.term);
    const Token *place = tokenAt(change.location);
    if (!term || !place)
      return;
    if (change.term == "convergence" && change.opencl == "bool")
      return markFlags(change, *term, *place);
    bool isVariable = change.term == "address space" || change.opencl == "__global";
    Tokens opencl = isVariable ? spaceOf(*place, change) : counterpart(change);
    bool isExpression = change.opencl.empty() || change.opencl[0] == '*' || change.opencl[0] == '$';
    if (opencl.empty() && !(term->isBuiltin && isExpression))
      return;
    add(*term, original(change, *place), opencl, change.reason);
  }

  /// Adds the terms that have no record: those that the device library defines, and additions.
  void markTheRest() {
    for (const Token &token : left) {
      const terms::Term *term = isNew(token, inPort) ? glossary.find(token.text) : nullptr;
      bool isUsersOwn = term && inPort.contains(term->cuda + "_");
      if (term && term->isDeclared && term->cuda == token.text && !isUsersOwn)
        add(*term, token, namedAfter(token), "");
    }
    for (const Token &token : right) {
      bool isOurs = token.text.starts_with_insensitive("cuport_") ||
                    llvm::is_contained({"aligned", "dynamic_shared", "uint", "ulong"}, token.text);
      const terms::Term *term =
          isOurs && isNew(token, inCuda) ? glossary.find(token.text) : nullptr;
      bool isNarrowing = token == "uint" && right.end() - &token > 2 && (&token)[1] == ")" &&
                         (&token)[2].text.starts_with("get_");
      if (isNarrowing)
        add(*glossary.find("threadIdx"), {}, token,
            "OpenCL's indices are size_t, so this keeps CUDA's 32-bit arithmetic");
      else if (term)
        add(*term, unsignedFor(token), token,
            term->meaning.empty() ? term->entry->port : term->meaning);
      else if (std::string remark = isOurs && isNew(token, inCuda) ? remarkOn(token) : "";
               !remark.empty())
        add(*glossary.find("helpers"), {}, token, remark);
    }
  }

private:
  bool isNew(const Token &token, const llvm::StringSet<> &otherSide) const {
    return token.kind == Token::Word && !marked.contains(&token) && !otherSide.contains(token.text);
  }

  /// The comment above the definition of a helper, which is its first mention.
  std::string remarkOn(const Token &helper) const {
    const Text &port = *declaration.port;
    unsigned line = llvm::find(port.code(1, port.lineCount()), helper.text)->line;
    while (line > 1 && port.line(line - 1).starts_with("#"))
      line--;
    std::string remark;
    for (; line < declaration.right.first && port.line(line - 1).starts_with("// "); line--)
      remark.insert(0, port.line(line - 1).drop_front(3).str() + (remark.empty() ? "" : " "));
    return remark;
  }

  /// What the port has for a function or type of the device library, such as `tex2D_float`.
  Tokens namedAfter(const Token &name) const {
    for (const Token &token : statementAt(name.line))
      if (isNew(token, inCuda) && token.text.contains(name.text.trim('_')))
        return token;
    return {};
  }

  /// The `unsigned` that a `uint` or a `ulong` stands for, if there is one.
  Tokens unsignedFor(const Token &type) const {
    if (!type.text.starts_with("u"))
      return {};
    return find(lex("unsigned"), declaration.cuda->code(declaration.origins[type.line - 1].line));
  }

  const Token *tokenAt(Location location) const {
    Tokens line = declaration.cuda->code(location.line);
    const char *place = declaration.cuda->line(location.line).begin() + location.column - 1;
    const auto *token =
        llvm::find_if(line, [&](const Token &one) { return one.text.end() > place; });
    return token == line.end() ? nullptr : token;
  }

  /// The OpenCL of the statement that holds a line of CUDA.
  Tokens statementAt(unsigned line) const {
    Lines found = {1, 0};
    unsigned nearest = 0;
    for (unsigned i = declaration.right.first; i <= declaration.right.last; i++) {
      unsigned origin = declaration.origins[i - 1].line;
      if (origin > nearest && origin <= line)
        nearest = origin, found.first = i;
      if (origin == nearest)
        found.last = i;
    }
    return nearest ? declaration.port->code(found.first, found.last) : right;
  }

  /// The first run of `wanted` in `tokens` that is not yet marked.
  Tokens find(Tokens wanted, Tokens tokens, bool endsInPrefix = false) const {
    auto fits = [&](const Token &one, const Token &pattern) {
      return endsInPrefix && &pattern == &wanted.back() ? one.text.starts_with(pattern.text)
                                                        : one == pattern.text;
    };
    for (; !wanted.empty() && tokens.size() >= wanted.size(); tokens = tokens.drop_front())
      if (!marked.contains(tokens.begin()) &&
          std::ranges::equal(tokens.take_front(wanted.size()), wanted, fits))
        return tokens.take_front(wanted.size());
    return {};
  }

  Tokens counterpart(const Change &change) const {
    Tokens statement = statementAt(change.location.line);
    if (llvm::is_contained({"template", "member function"}, change.term)) {
      // The function's name, which later passes may have lengthened.
      const auto *name = llvm::find_if(statement, [&](const Token &one) {
        return &one != &statement.back() && one.text.starts_with(change.opencl) && (&one)[1] == "(";
      });
      return name == statement.end() ? Tokens() : *name;
    }
    StringRef pattern = change.opencl, known = pattern.take_front(pattern.find('$'));
    bool isCut = known.size() < pattern.size() && known.ends_with("_");
    std::vector<Token> wanted = lex(known);
    // Of an expression with arguments in it, only the first function is sure to be in one piece.
    if (known.size() < pattern.size() || known.count('(') != known.count(')') ||
        known.starts_with("(") || known.starts_with("!")) {
      auto function = llvm::find_if(wanted, [&](const Token &one) {
        return one.kind == Token::Word && (&one == &wanted.back() || (&one)[1] == "(");
      });
      wanted = function == wanted.end() ? std::vector<Token>() : std::vector{*function};
    }
    return find(wanted, statement, isCut);
  }

  /// The qualifier of the variable at `place`, if it is the one that `change` speaks of.
  Tokens spaceOf(const Token &place, const Change &change) const {
    Tokens statement = declaration.left.contains(place.line) ? statementAt(place.line) : right;
    const Token *space = nullptr;
    for (const Token &token : statement) {
      if (isSpace(token.text))
        space = &token;
      else if (token == ";")
        space = nullptr;
      else if (isNamed(token, place.text) && &token != statement.begin()) {
        if (space && *space == change.opencl)
          return change.term == "address space" ? *space : Tokens(space, &token + 1);
        return change.opencl == "__private" && (&token)[-1] == "*" ? token : Tokens();
      }
    }
    return {};
  }

  /// A qualifier is recorded at the name that it comes before, and a macro's contents at the macro.
  Tokens original(const Change &change, const Token &place) const {
    constexpr unsigned linesBack = 3;
    if (!declaration.left.contains(place.line))
      return {};
    Tokens rest(&place, left.end());
    if (place.kind == Token::Punctuation && StringRef(change.term).starts_with(place.text))
      return rest.take_front(change.term.size());
    if (place == change.term)
      return rest.take_front(rest.size() > 2 && rest[1] == "." ? 3 : 1);
    StringRef word = StringRef(change.term).split(' ').second;
    word = change.term == "extern __shared__" ? word : change.term;
    for (const Token &token : llvm::reverse(Tokens(left.begin(), &place))) {
      if (token == ";" || token == "{" || token.line + linesBack < place.line)
        break;
      if (token == word && (word.starts_with("__") || word == "template"))
        return token;
    }
    return place;
  }

  /// The flags of a restructured function are the `bool` variables that only the port has.
  void markFlags(const Change &change, const terms::Term &term, const Token &place) {
    std::set<StringRef> flags;
    for (const Token &token : right.drop_front())
      if ((&token)[-1] == "bool" && !inCuda.contains(token.text.rtrim('_')))
        flags.insert(token.text);
    auto isFlag = [&](const Token &token) { return flags.contains(token.text); };
    const auto *first = llvm::find_if(right, isFlag);
    if (first == right.end())
      return;
    add(term, place, *first, change.reason);
    for (const Token &token : llvm::make_filter_range(right, isFlag))
      declaration.port->mark(token.text, notes.size() - 1);
  }

  void add(const terms::Term &term, Tokens cuda, Tokens opencl, const std::string &reason) {
    auto claim = [&](Text &text, Tokens tokens) {
      if (tokens.empty())
        return std::string();
      text.mark(spanOf(tokens), notes.size());
      marked.insert(tokens.begin());
      llvm::SmallVector<StringRef> words;
      llvm::SplitString(spanOf(tokens), words);
      return llvm::join(words, " ");
    };
    Note note = {&term, claim(*declaration.cuda, cuda), claim(*declaration.port, opencl), reason};
    notes.push_back(std::move(note));
  }

  const Declaration &declaration;
  const terms::Glossary &glossary;
  std::vector<Note> &notes;
  Tokens left, right;
  llvm::StringSet<> inCuda, inPort;
  std::set<const Token *> marked;
};

} // namespace

void markChanges(const Declaration &declaration, llvm::ArrayRef<Change> changes,
                 const terms::Glossary &glossary, std::vector<Note> &notes) {
  Marker marker(declaration, glossary, notes);
  for (const Change &change : changes)
    marker.mark(change);
  marker.markTheRest();
}

} // namespace cuport::explain
