// Just enough of OpenCL C's syntax to find a signature and take it apart.
#include "signature.h"

#include <algorithm>
#include <cctype>

namespace cuport::shim {
namespace {

size_t tokenLength(std::string_view text) {
  auto through = [&](std::string_view close) {
    return std::min(text.find(close, 2), text.size() - close.size()) + close.size();
  };
  if (text.substr(0, 2) == "//")
    return through("\n");
  if (text.substr(0, 2) == "/*")
    return through("*/");
  size_t end = 1;
  if (text[0] == '"' || text[0] == '\'') {
    while (end < text.size() && text[end] != text[0] && text[end] != '\n')
      end += text[end] == '\\' ? 2 : 1;
    return std::min(end + 1, text.size());
  }
  while (isWordCharacter(text[0]) && end < text.size() && isWordCharacter(text[end]))
    end++;
  return end;
}

bool spellsInteger(std::string_view word) {
  constexpr std::string_view words[] = {"char", "uchar", "short",  "ushort",   "int",  "uint",
                                        "long", "ulong", "signed", "unsigned", "const"};
  return std::count(std::begin(words), std::end(words), word) > 0;
}

Parameter parseParameter(const Tokens &tokens, size_t begin, size_t end) {
  auto has = [&](std::string_view word) {
    return std::count(tokens.begin() + begin, tokens.begin() + end, word) > 0;
  };
  Parameter parameter;
  parameter.begin = begin;
  parameter.end = end;
  parameter.isRestrict = has("restrict");
  if (has("*"))
    parameter.space = has("__local")      ? Parameter::Space::Local
                      : has("__constant") ? Parameter::Space::Constant
                                          : Parameter::Space::Global;
  for (size_t i = begin;
       i < end && tokens[i] != "[" && (tokens[i] != "__attribute__" || i == begin); i++)
    if (isWordCharacter(tokens[i][0]))
      parameter.nameIndex = i;
  parameter.name = tokens[parameter.nameIndex];
  parameter.isInteger = std::all_of(&tokens[begin], &tokens[end - 1], spellsInteger);
  return parameter;
}

std::string join(const Tokens &tokens, size_t begin, size_t end, std::string_view without = {}) {
  std::string text;
  for (size_t i = begin; i < end; i++)
    if (tokens[i] != without)
      text.append(tokens[i]).append(" ");
  return text;
}

} // namespace

bool isWordCharacter(unsigned char c) { return std::isalnum(c) || c == '_' || c == '$' || c > 127; }

Tokens tokenize(std::string_view text) {
  Tokens tokens;
  while (!text.empty()) {
    std::string_view token = text.substr(0, tokenLength(text));
    bool isComment = token.size() > 1 && token[0] == '/';
    if (!isComment && !std::isspace(static_cast<unsigned char>(token[0])))
      tokens.push_back(token);
    text.remove_prefix(token.size());
  }
  return tokens;
}

Signature::Signature(std::string_view text) : tokens(tokenize(text)) {
  // The parameters are in the last parentheses, so this reads backwards.
  int depth = 0;
  size_t end = tokens.size() - 1;
  for (size_t i = tokens.size(); i-- > 1;) {
    depth += (tokens[i] == ")") - (tokens[i] == "(");
    if (depth > 1 || (depth == 1 && tokens[i] != ","))
      continue;
    if (end > i + 1 && (end > i + 2 || tokens[i + 1] != "void"))
      parameters.insert(parameters.begin(), parseParameter(tokens, i + 1, end));
    end = i;
    if (depth == 0) {
      nameIndex = i - 1;
      name = tokens[nameIndex];
      break;
    }
  }
}

EntryRewriter::EntryRewriter(std::string_view source) : source(source), tokens(tokenize(source)) {
  for (size_t i = 0; i + 1 < tokens.size(); i++)
    if (tokens[i + 1] == "(" && i > 0 && (tokens[i - 1] == "void" || tokens[i - 1] == ")"))
      callees.emplace(tokens[i], i);
}

bool EntryRewriter::rewrite(const Signature &signature, const std::vector<Passing> &passing,
                            const Assumptions &assumed) {
  // What comes before the name, such as an attribute, is free to change.
  auto wanted = signature.tokens.begin() + signature.nameIndex;
  size_t length = signature.tokens.end() - wanted;
  bool found = false;
  for (auto [at, last] = callees.equal_range(signature.name); at != last; ++at) {
    size_t name = at->second;
    if (name + length < tokens.size() && tokens[name + length] == "{" &&
        std::equal(wanted, signature.tokens.end(), tokens.begin() + name)) {
      rewriteAt(name - signature.nameIndex, signature, passing, assumed);
      found = true;
    }
  }
  return found;
}

void EntryRewriter::rewriteAt(size_t first, const Signature &signature,
                              const std::vector<Passing> &passing, const Assumptions &assumed) {
  insert(offsetOf(tokens[first + signature.nameIndex]), assumed.attribute);
  std::string prologue;
  for (size_t i = 0; i < passing.size(); i++) {
    const Parameter &parameter = signature.parameters[i];
    size_t begin = first + parameter.begin, end = first + parameter.end;
    std::string passed = "cuport_argument_" + std::to_string(i), declaration, value;
    bool addsRestrict = assumed.pointersAreSeparate && !parameter.isRestrict &&
                        (parameter.space == Parameter::Space::Global ||
                         parameter.space == Parameter::Space::Constant);
    if (auto known = assumed.integers.find(i); known != assumed.integers.end()) {
      declaration = join(tokens, begin, end - 1) + passed;
      value = std::to_string(known->second) + "UL";
    } else if (passing[i] == Passing::Address) {
      declaration = "ulong " + passed;
      value = "(__global void *)" + passed;
    } else if (passing[i] == Passing::Local) {
      // Aligned as in CUDA, so that neighbouring loads can become one.
      declaration = "__local uint4 *" + passed;
      value = "(__local void *)" + passed;
    } else if (passing[i] == Passing::BufferAndOffset) {
      declaration.append(addsRestrict ? "__global char *restrict " : "__global char *")
          .append(passed)
          .append(", long ")
          .append(passed)
          .append("_offset");
      value.append("(__global void *)(")
          .append(passed)
          .append(" + ")
          .append(passed)
          .append("_offset)");
    } else if (passing[i] == Passing::ValueInBuffer) {
      declaration =
          "__global const " + join(tokens, begin, end - 1, "const") + "*restrict " + passed;
      value = "*" + passed;
    } else {
      if (addsRestrict)
        insert(offsetOf(tokens[first + parameter.nameIndex]), "restrict ");
      continue;
    }
    prologue.append(" ").append(join(tokens, begin, end)).append("= ").append(value).append(";");
    size_t from = offsetOf(tokens[begin]), to = offsetOf(tokens[end]);
    declaration.append(std::count(source.begin() + from, source.begin() + to, '\n'), '\n');
    edits.push_back({from, to, declaration});
  }
  insert(offsetOf(tokens[first + signature.tokens.size()]) + 1, prologue + assumed.opening);
}

std::string applyEdits(std::string_view source, const std::vector<Edit> &edits) {
  std::multimap<size_t, const Edit *> inOrder;
  for (const Edit &edit : edits)
    inOrder.emplace(edit.begin, &edit);
  std::string text;
  size_t at = 0;
  for (auto [begin, edit] : inOrder) {
    text.append(source.substr(at, begin - at)).append(edit->text);
    at = edit->end;
  }
  return text.append(source.substr(at));
}

} // namespace cuport::shim
