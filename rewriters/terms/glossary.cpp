// Joins the written entries with the tables that the rewriters use.
#include "rewriters/terms/glossary.h"

#include "rewriters/ir/diagnostics.h"
#include "rewriters/terms/host_calls.h"
#include "rewriters/terms/index_variables.h"
#include "rewriters/terms/library.h"
#include "rewriters/terms/table.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/YAMLTraits.h"

namespace cuport::terms {
namespace {

using llvm::StringRef;

struct Section {
  std::string title;
  std::vector<Entry> entries;
};

/// In the order in which a learner needs them.
constexpr const char *sectionFiles[] = {"hardware",        "threads",  "memory",    "qualifiers",
                                        "synchronisation", "data",     "launches",  "functions",
                                        "language",        "patterns", "libraries", "ports"};

/// Where several patterns fit a name, the one that pins down most of it wins.
size_t precisionOf(StringRef pattern) {
  return pattern.contains('*') ? pattern.find_first_of("*?[{") + pattern.contains('?')
                               : StringRef::npos;
}

/// A built-in's pattern as a call with the arguments a, b and c.
std::string callOf(StringRef pattern) {
  std::string call;
  while (!pattern.empty()) {
    if (pattern.consume_front("$space")) {
      call += "global";
    } else if (!pattern.consume_front("$")) {
      call += pattern.front();
    } else {
      call += llvm::isDigit(pattern.front()) ? char('a' + pattern.front() - '0') : pattern.front();
    }
    pattern = pattern.drop_front();
  }
  return call;
}

} // namespace
} // namespace cuport::terms

LLVM_YAML_IS_SEQUENCE_VECTOR(cuport::terms::Entry)

template <> struct llvm::yaml::MappingTraits<cuport::terms::Example> {
  static void mapping(IO &io, cuport::terms::Example &example) {
    io.mapRequired("in", example.place);
    io.mapRequired("cuda", example.cuda);
    io.mapRequired("opencl", example.opencl);
    for (std::string *code : {&example.cuda, &example.opencl})
      code->resize(StringRef(*code).rtrim().size());
  }
};

template <> struct llvm::yaml::MappingTraits<cuport::terms::Entry> {
  static void mapping(IO &io, cuport::terms::Entry &entry) {
    io.mapRequired("cuda", entry.cuda);
    io.mapOptional("opencl", entry.opencl);
    io.mapOptional("hip", entry.hip);
    io.mapOptional("also", entry.also);
    io.mapRequired("text", entry.text);
    io.mapOptional("trap", entry.trap);
    io.mapOptional("port", entry.port);
    io.mapRequired("example", entry.example);
    io.mapOptional("tables", entry.tables);
    io.mapOptional("names", entry.names);
  }
};

template <> struct llvm::yaml::MappingTraits<cuport::terms::Section> {
  static void mapping(IO &io, cuport::terms::Section &section) {
    io.mapRequired("title", section.title);
    io.mapRequired("entries", section.entries);
  }
};

namespace cuport::terms {

Glossary::Glossary(const std::string &folder) {
  for (const char *name : sectionFiles) {
    std::string path = folder + "/" + name + ".yaml", text = readInstalled(path);
    Section section;
    llvm::yaml::Input input(text);
    if ((input >> section).error())
      internalError("cannot read '" + path + "'");
    for (Entry &entry : section.entries)
      entries.emplace_back(std::move(entry)).section = section.title;
  }

  for (const Entry &entry : entries) {
    StringRef name = entry.cuda;
    Term &term = terms[entry.cuda] = {&entry, entry.cuda, entry.opencl, entry.hip};
    term.isDeclared = name.starts_with("__") || name.starts_with("cuda");
  }
  for (const IndexVariable &variable : indexVariables)
    terms.at(std::string(variable.cuda)).opencl = variable.opencl;
  addListedNames();
  addBuiltins();
  addHostCalls();
  addHipNames(readInstalled(folder + "/hip.txt"));
  for (Term &term : llvm::make_second_range(terms))
    if (term.opencl.empty())
      term.opencl = none;
}

Term &Glossary::add(StringRef name, const Entry &entry) {
  Term &term = terms.try_emplace(name.str(), Term{&entry, name.str()}).first->second;
  term.isDeclared = true;
  return term;
}

void Glossary::addListedNames() {
  std::multimap<size_t, std::pair<Row, const Entry *>, std::greater<>> rows;
  for (const Entry &entry : entries)
    for (const Row &row : rowsOf(entry.names))
      rows.emplace(precisionOf(row[0]), std::pair(row, &entry));

  std::vector<StringRef> declared(declaredNames().begin(), declaredNames().end());
  llvm::sort(declared);
  for (const auto &[row, entry] : llvm::make_second_range(rows)) {
    const auto &[pattern, opencl, meaning] = row;
    auto describe = [&](StringRef name) {
      if (auto known = terms.find(name); known != terms.end() && name != entry->cuda)
        return;
      Term &term = add(name, *entry);
      term.meaning = meaning;
      if (!opencl.empty())
        term.opencl = opencl == "=" ? name : opencl;
    };
    StringRef prefix = pattern.take_until([](char c) { return StringRef("*?[{").contains(c); });
    if (prefix == pattern) {
      describe(pattern);
      continue;
    }
    llvm::GlobPattern glob = globOf(pattern);
    for (auto name = llvm::lower_bound(declared, prefix);
         name != declared.end() && name->starts_with(prefix); ++name)
      if (glob.match(*name))
        describe(*name);
  }
}

void Glossary::addBuiltins() {
  for (const Builtin &builtin : builtins()) {
    auto entry = llvm::find_if(
        entries, [&](const Entry &one) { return llvm::is_contained(one.tables, builtin.table); });
    Term &term = add(builtin.name, *entry);
    term.isBuiltin = true;
    if (builtin.pattern.empty()) {
      term.meaning = "cuport refuses it: " + std::string(builtin.wayOut) + ".";
      continue;
    }
    std::string call = callOf(builtin.pattern);
    StringRef result = builtin.result, function = StringRef(call).split('(').first;
    bool isPlainCall = !function.empty() && function.find_first_of(" *!") == StringRef::npos &&
                       (StringRef(call).count('(') <= 1 || function.starts_with("cuport_"));
    if (term.forms.empty())
      term.opencl = isPlainCall ? function : call;
    term.forms.push_back(
        {(result + (result.ends_with("*") ? "" : " ") + builtin.name + builtin.parameters).str(),
         call});
  }
}

void Glossary::addHostCalls() {
  for (const HostCall &call : hostCalls) {
    if (call.kind != HostCall::Function)
      continue;
    Term &term = terms.at(std::string(call.cuda));
    if (!call.opencl.empty() && !StringRef(term.opencl).contains(call.opencl))
      term.opencl.append(term.opencl.empty() ? "" : ", ").append(call.opencl);
    std::string arguments =
        call.direction.empty() ? "" : "(..., " + std::string(call.direction) + ")";
    term.forms.push_back({term.cuda + arguments, "cuport::" + std::string(call.shim)});
    if (!call.direction.empty())
      terms.at(std::string(call.direction)).opencl = call.opencl;
  }
}

void Glossary::addHipNames(StringRef table) {
  std::vector<std::pair<llvm::GlobPattern, StringRef>> exceptions;
  for (const Row &row : rowsOf(table))
    exceptions.emplace_back(globOf(row[0]), row[1]);
  for (Term &term : llvm::make_second_range(terms)) {
    if (!term.hip.empty())
      continue;
    auto exception =
        llvm::find_if(exceptions, [&](const auto &one) { return one.first.match(term.cuda); });
    if (exception != exceptions.end()) {
      term.hip = exception->second.empty() ? "no listed counterpart" : exception->second;
      continue;
    }
    term.hip = term.cuda;
    for (auto [cuda, hip] : {std::pair("cudaDevAttr", "hipDeviceAttribute"), {"cuda", "hip"}})
      if (size_t at = term.hip.find(cuda); at != std::string::npos)
        term.hip.replace(at, StringRef(cuda).size(), hip);
  }
}

} // namespace cuport::terms
