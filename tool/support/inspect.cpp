// What `cuport check` finds out about each file of a source tree.
#include "tool/support/inspect.h"

#include "rewriters/frontend/libraries.h"
#include "rewriters/host/includes.h"
#include "rewriters/host/translation.h"
#include "tool/support/system.h"
#include "tool/support/toolchain.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/ThreadPool.h"

namespace cuport::tool {
namespace {

using llvm::StringRef;
using Strings = std::vector<std::string>;

constexpr const char *missingHeader = "a missing header";
constexpr const char *sourceError = "an error in the source";
constexpr int maxGuessedFolders = 16;

void record(const Diagnostics &diagnostics, Inspection &inspection) {
  for (const auto &[severity, location, message, construct] : diagnostics.all()) {
    Finding finding = {construct, message, location.file.str(), location.line, location.column};
    if (construct.empty())
      finding.construct = StringRef(message).contains("' file not found") ? missingHeader
                          : severity == Severity::Error                   ? sourceError
                                                                          : message;
    if (severity == Severity::Error)
      inspection.blockers.push_back(finding);
    else if (severity == Severity::Warning && StringRef(message).contains("NVIDIA"))
      inspection.nvidiaOnly.push_back(finding);
  }
}

size_t commonLength(StringRef a, StringRef b) {
  return std::ranges::mismatch(a, b).in1 - a.begin();
}

/// The folder of the tree, nearest to `source`, that has the header which `inspection` lacks.
std::string guessFolder(const Inspection &inspection, StringRef source, const Tree &tree) {
  auto missing = llvm::find_if(inspection.blockers,
                               [](const Finding &one) { return one.construct == missingHeader; });
  if (missing == inspection.blockers.end())
    return "";
  std::string ending = "/" + StringRef(missing->message).split('\'').second.split('\'').first.str();
  StringRef best;
  for (StringRef file : tree.files)
    if (file.consume_back(ending) && commonLength(file, source) > commonLength(best, source))
      best = file;
  return best.str();
}

/// Inspects `group` in another process, adding to `folders` the `-I` options that it needs.
Inspection inspectApart(llvm::ArrayRef<size_t> group, Strings &folders, const Tree &tree) {
  const Source &first = tree.sources[group.front()];
  for (int guesses = 0;; guesses++) {
    Strings command = {installed("bin/cuport"), "check"};
    for (size_t index : group)
      llvm::append_values(command, workerOption, tree.sources[index].file);
    llvm::append_range(command, tree.options);
    llvm::append_range(command, folders);
    Scratch run;
    execute(command, run / "out", run / "errors");
    auto inspection =
        expectedToOptional(llvm::json::parse<Inspection>(readFile(run / "out").value_or("")));
    if (!inspection) {
      std::string errors = readFile(run / "errors").value_or("");
      return {{{"a failure of cuport itself", StringRef(errors).split('\n').first.str(), first.file,
                1, 1}},
              {},
              {}};
    }
    std::string folder = guessFolder(*inspection, first.path(), tree);
    if (folder.empty() || guesses == maxGuessedFolders)
      return *inspection;
    folders.push_back("--literal=-I" + folder);
  }
}

/// Plain C and C++ go to the host compiler, so only a part of CUDA can stop them.
Inspection inspectPlainSource(size_t index, Strings &folders, const Tree &tree) {
  Diagnostics diagnostics;
  bool mentionsCuda = false;
  for (const auto &[path, file] : tree.sources[index].withIncludes())
    for (const host::IncludeLine &line : host::includeLines(file.text)) {
      mentionsCuda |= line.name.contains("cuda") || line.name.ends_with(".cuh");
      if (const frontend::Library *library = frontend::libraryWithHeader(line.name))
        diagnostics.unsupported(file.locationAt(line.offset), library->name, library->wayOut);
    }
  Inspection included;
  record(diagnostics, included);
  if (!mentionsCuda && included.blockers.empty())
    return {};

  // Only a parse knows which lines count, and which calls are not declared.
  std::vector<Finding> parsed = inspectApart(index, folders, tree).blockers;
  auto is = [](const char *construct) {
    return [=](const Finding &one) { return one.construct == construct; };
  };
  if (llvm::any_of(parsed, is(missingHeader)))
    return included;
  std::erase_if(parsed, is(sourceError));
  return {parsed, {}, {}};
}

/// `index`, and the sources that define the device code which it needs.
llvm::SetVector<size_t> linkGroupOf(size_t index, llvm::ArrayRef<Inspection> alone,
                                    const Tree &tree) {
  llvm::SetVector<size_t> group;
  group.insert(index);
  auto nearness = [&](size_t other) {
    return commonLength(tree.sources[other].path(), tree.sources[index].path());
  };
  for (size_t next = 0; next < group.size(); next++) {
    for (const std::string &symbol : alone[group[next]].linkage.needs) {
      std::optional<size_t> best;
      for (auto [other, inspection] : llvm::enumerate(alone))
        if (llvm::is_contained(inspection.linkage.defines, symbol) &&
            (!best || nearness(other) > nearness(*best)))
          best = other;
      if (best)
        group.insert(*best);
    }
  }
  return group;
}

/// A bar on standard error, if that is a terminal.
class Progress {
public:
  explicit Progress(size_t total) : total(total) {}
  ~Progress() { show(""); }

  void step() {
    constexpr size_t width = 40;
    std::scoped_lock lock(mutex);
    size_t filled = ++done * width / total;
    show(llvm::formatv("[{0}{1}] {2}/{3}", std::string(filled, '#'),
                       std::string(width - filled, ' '), done, total));
  }

private:
  static void show(const std::string &line) {
    if (llvm::errs().is_displayed())
      llvm::errs() << "\r\033[K" << line;
  }

  std::mutex mutex;
  size_t done = 0, total;
};

} // namespace

std::string asUtf8(const std::string &text) {
  return llvm::json::isUTF8(text) ? text : llvm::json::fixUTF8(text);
}

llvm::json::Value toJSON(const Finding &finding) {
  return llvm::json::Object{{"construct", asUtf8(finding.construct)},
                            {"message", asUtf8(finding.message)},
                            {"file", asUtf8(finding.file)},
                            {"line", finding.line},
                            {"column", finding.column}};
}

llvm::json::Value toJSON(const Inspection &inspection) {
  return llvm::json::Object{{"blockers", inspection.blockers},
                            {"nvidiaOnly", inspection.nvidiaOnly},
                            {"needs", inspection.linkage.needs},
                            {"defines", inspection.linkage.defines}};
}

bool fromJSON(const llvm::json::Value &value, Finding &finding, llvm::json::Path path) {
  llvm::json::ObjectMapper fields(value, path);
  return fields && fields.map("construct", finding.construct) &&
         fields.map("message", finding.message) && fields.map("file", finding.file) &&
         fields.map("line", finding.line) && fields.map("column", finding.column);
}

bool fromJSON(const llvm::json::Value &value, Inspection &inspection, llvm::json::Path path) {
  llvm::json::ObjectMapper fields(value, path);
  return fields && fields.map("blockers", inspection.blockers) &&
         fields.map("nvidiaOnly", inspection.nvidiaOnly) &&
         fields.map("needs", inspection.linkage.needs) &&
         fields.map("defines", inspection.linkage.defines);
}

Inspection inspect(llvm::ArrayRef<Source> sources) {
  Inspection inspection;
  Request request;
  request.headers = findHeaders(sources.front().flags).value_or(frontend::Headers());
  request.host.style = host::Style::Readable;
  request.hooks.onLinkage = [&](host::Linkage linkage) { inspection.linkage = std::move(linkage); };
  for (const Source &source : sources)
    request.units.push_back({source.flags.frontendOptions(source.file), source.flags.device});
  Diagnostics diagnostics;
  translate(request, diagnostics);
  record(diagnostics, inspection);
  return inspection;
}

std::vector<Inspection> inspectTree(const Tree &tree, unsigned jobs) {
  size_t count = tree.sources.size();
  std::vector<Inspection> alone(count);
  std::vector<Strings> folders(count);
  Progress progress(count);
  llvm::DefaultThreadPool pool(llvm::hardware_concurrency(jobs));
  for (size_t i = 0; i < count; i++)
    pool.async([&, i] {
      bool isCuda = tree.sources[i].language() == Language::Cuda;
      alone[i] =
          isCuda ? inspectApart(i, folders[i], tree) : inspectPlainSource(i, folders[i], tree);
      progress.step();
    });
  pool.wait();

  std::vector<Inspection> linked = alone;
  for (size_t i = 0; i < count; i++)
    pool.async([&, i] {
      if (llvm::SetVector<size_t> group = linkGroupOf(i, alone, tree); group.size() > 1)
        linked[i] = inspectApart(group.getArrayRef(), folders[i], tree);
    });
  pool.wait();
  return linked;
}

} // namespace cuport::tool
