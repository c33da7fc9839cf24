#include "rewriters/port/host_names.h"

#include "rewriters/host/directives.h"
#include "rewriters/host/includes.h"
#include "rewriters/terms/host_calls.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"

namespace cuport::port {
namespace {

using llvm::StringRef;
using terms::HostCall;
using Tokens = llvm::ArrayRef<RawToken>;

/// The offsets of the words that name a macro's parameter, which may be called `dim3`.
std::set<size_t> macroParametersIn(const host::Directives &text) {
  std::set<size_t> offsets;
  for (const host::Directive &line : text.lines) {
    if (line.word(0) != "define" || line.word(2) != "(" ||
        line.tokens[2].offset != line.tokens[1].offset + line.word(1).size())
      continue;
    Tokens rest = Tokens(line.tokens).drop_front(3);
    Tokens parameters = rest.take_until([](const RawToken &token) { return token.text == ")"; });
    for (const RawToken &token : rest)
      if (token.kind == RawToken::Word &&
          llvm::any_of(parameters, [&](const RawToken &one) { return one.text == token.text; }))
        offsets.insert(token.offset);
  }
  return offsets;
}

/// Whether the code has a variable of that name, as in `int dim1, dim2, dim3;`.
bool declaresDim3(Tokens code) {
  for (size_t at = 1; at + 1 < code.size(); at++)
    if (code[at].text == "dim3" &&
        (llvm::is_contained({"int", "unsigned", "short", "long", "size_t"}, code[at - 1].text) ||
         code[at + 1].text == "=" || (code[at - 1].text == "," && code[at + 1].text == ";")))
      return true;
  return false;
}

/// What the program makes of names itself.
struct OwnNames {
  explicit OwnNames(const Translation &translation) {
    for (const host::Unit &unit : translation.units)
      defined.insert_range(unit.facts.functions);
    for (const host::File &file : llvm::make_second_range(translation.files)) {
      host::Directives text(file.text);
      if (declaresDim3(text.code))
        defined.insert("dim3");
      for (const host::Directive &line : text.lines) {
        if (line.word(0) != "define")
          continue;
        defined.insert(line.word(1));
        macros.insert(line.word(1));
        if (llvm::any_of(line.tokens,
                         [](const RawToken &token) { return token.text.starts_with("#"); }))
          quoting.insert(line.word(1));
      }
    }
  }

  /// Its functions and macros; its macros; and those that make strings or names of their arguments.
  llvm::StringSet<> defined, macros, quoting;
};

class Renamer {
public:
  Renamer(host::File &file, Tokens tokens, const OwnNames &own, const Launchers &launchers,
          std::vector<host::Edit> &edits)
      : file(file), tokens(tokens), own(own), launchers(launchers), edits(edits) {}

  void run() {
    std::vector<StringRef> callees = {""};
    for (size_t at = 0; at < tokens.size(); at++) {
      if (text(at) == "(")
        callees.push_back(text(at - 1));
      else if (text(at) == ")" && callees.size() > 1)
        callees.pop_back();
      bool isCudas = text(at).starts_with("cuda") || text(at) == "dim3";
      if (text(at) == "__forceinline__" && !own.macros.contains(text(at)))
        replace(at, at, "inline", "__forceinline__");
      else if (text(at) == "<<<")
        convertLaunch(at);
      else if (isCudas && !done.contains(at) && !own.defined.contains(text(at)) &&
               text(at + 1) != "##" && !llvm::is_contained({".", "->", "##", "#"}, text(at - 1)) &&
               (text(at + 1) == "(" || !own.quoting.contains(callees.back())))
        rename(at);
    }
  }

private:
  StringRef text(size_t at) const { return at < tokens.size() ? tokens[at].text : ""; }
  size_t endOf(size_t at) const { return tokens[at].offset + text(at).size(); }

  void replace(size_t first, size_t last, const std::string &with, StringRef term) {
    if (!isReplaced(file, tokens[first].offset) && !isReplaced(file, tokens[last].offset))
      edits.push_back({tokens[first].offset, endOf(last) - tokens[first].offset, with, term.str()});
  }

  /// The token after the argument numbered `index` of the call whose `(` is `open`.
  size_t afterArgument(size_t open, unsigned index) const {
    int depth = 0;
    for (size_t at = open; at < tokens.size(); at++) {
      depth += (text(at) == "(" || text(at) == "{") - (text(at) == ")" || text(at) == "}");
      if (depth == 0 || (depth == 1 && text(at) == "," && index-- == 0))
        return at;
    }
    return tokens.size();
  }

  /// Leaves out a copy's fourth argument, if that is just `direction`.
  bool dropDirection(size_t name, StringRef direction) {
    size_t comma = afterArgument(name + 1, 2);
    if (text(comma) != "," || text(comma + 1) != direction ||
        afterArgument(name + 1, 3) != comma + 2 ||
        StringRef(file.text).slice(tokens[comma].offset, endOf(comma + 1)).contains('/'))
      return false;
    replace(comma, comma + 1, "", text(name));
    done.insert(comma + 1);
    return true;
  }

  void rename(size_t at) {
    size_t first = at;
    if (text(at - 1) == "::" && text(at - 2).starts_with("cuda"))
      first -= 2;
    else if (text(at - 1) == "struct" || text(at - 1) == "enum")
      first--;
    bool isQualified = text(first - 1) == "::" && first > 1 &&
                       tokens[first - 2].kind == RawToken::Word && text(first - 2) != "return";
    if (isQualified || text(at + 1) == "::" || isReplaced(file, tokens[at].offset))
      return;
    if (StringRef rest = text(at); rest.consume_front("cudaDevAttr"))
      return replace(first, at, "cuport::device" + rest.str(), "cudaDeviceGetAttribute");
    for (const HostCall &row : terms::hostCalls) {
      if (text(at) != StringRef(row.cuda))
        continue;
      // A function's type may differ, and a type that ends a statement is being declared.
      bool fits = row.kind == HostCall::Function ? text(at + 1) == "("
                                                 : row.kind == HostCall::Constant ||
                                                       text(at + 1) != ";" || text(at - 1) == "=";
      if (!fits || own.macros.contains(row.shim))
        return;
      if (row.direction.empty() || dropDirection(at, row.direction))
        return replace(first, at, "cuport::" + std::string(row.shim), row.cuda);
    }
  }

  /// Of one that the translator has not seen. Its launcher checks it, once it is compiled.
  void convertLaunch(size_t open) {
    size_t close = open;
    while (close < tokens.size() && text(close) != ">>>")
      close++;
    if (!launchers.plainNames.contains(text(open - 1)) || text(open - 2) == "::" ||
        text(open - 2) == "##" || text(close + 1) != "(" || isReplaced(file, tokens[open].offset) ||
        llvm::any_of(file.edits, [&](const host::Edit &edit) { return edit.term == "macro"; }))
      return;
    replace(open - 1, open, launchers.plan.launcherScope + "::" + text(open - 1).str() + "({",
            "<<<");
    replace(close, close + 1, text(close + 2) == ")" ? "}" : "}, ", "<<<");
  }

  host::File &file;
  Tokens tokens;
  const OwnNames &own;
  const Launchers &launchers;
  std::vector<host::Edit> &edits;
  std::set<size_t> done;
};

/// The words of the runtime's headers that only CUDA would have.
llvm::StringSet<> cudaNames(const std::string &shim) {
  static const llvm::Regex pattern(
      "^(cuda[A-Z_]|cu[A-Z]|CU[A-Za-z_]|make_cuda|(texture|surface)Reference|libraryPropertyType|__"
      "CUDA_RUNTIME|__managed__|dim3$)");
  host::Files headers = {
      {shim + "/all.h", {"", "#include <cuda_runtime.h>\n#include <cuda.h>\n", {}}}};
  host::followIncludes(headers, shim);
  llvm::StringSet<> names;
  for (const host::File &header : llvm::make_second_range(headers))
    for (llvm::StringSet<> words = wordsOf(header.text); StringRef word : words.keys())
      if (pattern.match(word) && !word.starts_with("CUPORT_"))
        names.insert(word);
  return names;
}

} // namespace

void renameHostCode(Translation &translation, const Launchers &launchers,
                    const std::set<std::string> &untouched) {
  OwnNames own(translation);
  for (auto &[path, file] : translation.files) {
    if (untouched.contains(path))
      continue;
    std::vector<host::Edit> edits;
    host::Directives text(file.text);
    Renamer(file, text.code, own, launchers, edits).run();
    for (const host::Directive &line : text.lines)
      if (line.word(0) == "define" && line.tokens.size() > 2)
        Renamer(file, llvm::ArrayRef(line.tokens).drop_front(2), own, launchers, edits).run();
    const std::set<size_t> parameters = macroParametersIn(text);
    llvm::copy_if(edits, std::back_inserter(file.edits),
                  [&](const host::Edit &edit) { return !parameters.contains(edit.offset); });
  }
}

bool isRuntimeHeader(StringRef name) {
  static const llvm::Regex pattern(
      "^(cuda|cuda_runtime(_api)?|cuda_profiler_api|builtin_types|(device|driver|vector|math|"
      "common)_[a-z_]*(types|functions|parameters)|host_(config|defines)|sm_[0-9a-z_]*)\\.h$");
  return pattern.match(name);
}

Needs::Needs(const Translation &translation, const std::string &shim) {
  const llvm::StringSet<> names = cudaNames(shim);
  const llvm::Regex makesVector("^make_(u?(char|short|int|long|longlong)|float|double|$)([1-4]|$)");
  for (const host::Unit &unit : translation.units) {
    cudaHeader |= !unit.libraryHeaders.empty();
    builtins |= unit.facts.needsCudaHeaders;
  }
  for (const host::File &file : llvm::make_second_range(translation.files)) {
    std::string text = file.edited();
    std::set<size_t> ignored = macroParametersIn(host::Directives(text));
    for (const host::IncludeLine &line : host::includeLines(text)) {
      ignored.insert(line.offset);
      if (!isRuntimeHeader(line.name) && !line.name.contains("..") &&
          llvm::sys::fs::is_regular_file(shim + "/" + line.name))
        cuda.insert("<" + line.name.str() + ">");
    }
    std::vector<RawToken> tokens = rawTokensOf(text);
    for (auto [at, token] : llvm::enumerate(tokens)) {
      StringRef word = token.text, next = at + 1 < tokens.size() ? tokens[at + 1].text : "";
      if (ignored.contains(token.offset))
        continue;
      if (names.contains(word) || word.starts_with("cudaDevAttr") ||
          (word.starts_with("cu") && next == "##") ||
          ((word == "texture" || word == "surface") && next == "<"))
        cuda.insert(word.str());
      builtins |= makesVector.match(word);
      if (at < 2 || tokens[at - 2].text != "cuport" || tokens[at - 1].text != "::")
        continue;
      auto *row = llvm::find_if(terms::hostCalls,
                                [&](const HostCall &one) { return word == StringRef(one.shim); });
      if (row != std::end(terms::hostCalls))
        runtime |= !row->isInEveryPort;
      else if (word != "deviceOnly")
        (word.starts_with("device") ? runtime : cudaHeader) = true;
    }
  }
  cudaHeader |= !cuda.empty();
}

} // namespace cuport::port
