// CUDA's terms with OpenCL's and HIP's, from glossary/ and from the tables that the rewriters use.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <map>
#include <string>
#include <vector>

namespace cuport::terms {

struct Example {
  /// Where the code goes: in a `kernel`, in a `host` function, or at the top of a `file`.
  std::string place;
  std::string cuda, opencl;
};

/// One idea, with its explanation. docs/explain.md describes the fields.
struct Entry {
  std::string section;
  std::string cuda, opencl, hip;
  std::vector<std::string> also;
  std::string text, trap;
  /// What a port does about it, for changes that come with no reason of their own.
  std::string port;
  Example example;
  std::vector<std::string> tables;
  std::string names;
};

/// One form of a name, and what it becomes.
struct Form {
  std::string cuda, opencl;
};

/// What a look-up finds: an entry itself, or one of the names that it covers.
struct Term {
  const Entry *entry = nullptr;
  std::string cuda = {}, opencl = {}, hip = {};
  /// Empty where the entry says it all.
  std::string meaning = {};
  std::vector<Form> forms = {};
  bool isBuiltin = false;
  /// It is an identifier that CUDA declares, not a word such as "grid".
  bool isDeclared = false;

  bool isEntry() const { return cuda == entry->cuda; }
};

/// The counterpart of a term that has none.
constexpr llvm::StringLiteral none = "none";

class Glossary {
public:
  explicit Glossary(const std::string &folder);
  Glossary(const Glossary &) = delete;

  /// The term with exactly this CUDA name, or the entry that lists it under `also`.
  const Term *find(llvm::StringRef name) const;
  /// The terms that `query` names in any vocabulary, ignoring case. CUDA's come first.
  std::vector<const Term *> lookUp(llvm::StringRef query) const;
  /// Names that `query` may be a slip for, or a part of. The likeliest come first.
  std::vector<std::string> nearMisses(llvm::StringRef query) const;

  std::vector<Entry> entries;
  /// By CUDA name.
  std::map<std::string, Term, std::less<>> terms;

private:
  Term &add(llvm::StringRef name, const Entry &entry);
  void addListedNames();
  void addBuiltins();
  void addHostCalls();
  void addHipNames(llvm::StringRef table);
};

} // namespace cuport::terms
