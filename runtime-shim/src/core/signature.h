// Reads a kernel's signature, and rewrites it in the source for a device's way of passing things.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace cuport::shim {

/// Views into the text, without its comments and white space.
using Tokens = std::vector<std::string_view>;
Tokens tokenize(std::string_view text);
bool isWordCharacter(unsigned char c);

/// Replaces the bytes from `begin` to `end`.
struct Edit {
  size_t begin, end;
  std::string text;
};
/// Those at one place keep their order.
std::string applyEdits(std::string_view source, const std::vector<Edit> &edits);

struct Parameter {
  enum class Space { None, Global, Constant, Local };
  /// What it points to, if it is a pointer.
  Space space = Space::None;
  std::string name;
  bool isRestrict = false, isInteger = false;
  /// Its tokens in the signature, and the one that is its name.
  size_t begin = 0, end = 0, nameIndex = 0;
};

struct Signature {
  /// `text` must outlive it.
  explicit Signature(std::string_view text);
  Tokens tokens;
  size_t nameIndex = 0;
  std::string name;
  std::vector<Parameter> parameters;
};

/// How an argument reaches the kernel.
enum class Passing {
  // As the signature says.
  Value,
  Svm,
  Buffer,
  // Through a rewritten parameter.
  Local,
  Address,
  BufferAndOffset,
  ValueInBuffer,
};

/// What a variant of a kernel may take for granted.
struct Assumptions {
  /// By parameter.
  std::map<size_t, uint64_t> integers;
  bool pointersAreSeparate = false;
  /// For the kernel, and statements for the start of its body.
  std::string attribute, opening;
};

/// Edits a program's text. Every line keeps its number, so that a driver's log fits the file.
class EntryRewriter {
public:
  explicit EntryRewriter(std::string_view source);

  /// False if the source does not define a kernel with exactly this signature.
  bool rewrite(const Signature &signature, const std::vector<Passing> &passing,
               const Assumptions &assumed = {});
  std::string result() const { return applyEdits(source, edits); }

private:
  size_t offsetOf(std::string_view token) const { return token.data() - source.data(); }
  void rewriteAt(size_t first, const Signature &signature, const std::vector<Passing> &passing,
                 const Assumptions &assumed);
  void insert(size_t offset, std::string text) {
    edits.push_back({offset, offset, std::move(text)});
  }

  std::string_view source;
  Tokens tokens;
  /// The tokens that a parenthesis follows.
  std::unordered_multimap<std::string_view, size_t> callees;
  std::vector<Edit> edits;
};

} // namespace cuport::shim
