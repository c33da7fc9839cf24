#include "rewriters/port/kernel_files.h"

#include "common/lexer.h"
#include "rewriters/opencl/outline.h"

#include "llvm/Support/Path.h"

namespace cuport::port {
namespace {

using llvm::StringRef;
using opencl::Piece;

/// Marks the parameters that stand for device variables, so that its launcher leaves them out.
std::string withVariablesMarked(std::string text, const device::Kernel &kernel) {
  for (const device::Parameter &parameter : kernel.parameters) {
    if (parameter.kind != device::Parameter::AddressOf)
      continue;
    size_t start = 0;
    std::vector<RawToken> tokens = rawTokensOf(text);
    for (const RawToken &token : tokens) {
      if (token.text == "__global")
        start = token.offset;
      if (token.text == parameter.name && start)
        break;
    }
    text.insert(start, "CUPORT_VARIABLE ");
  }
  return text;
}

/// Takes out the helpers, and the libraries' types and functions that need none of the user's.
std::vector<Piece> takeHelpers(std::vector<Piece> &pieces, llvm::StringSet<> staying) {
  for (const Piece &piece : pieces)
    if (piece.location || piece.kind == Piece::Kernel)
      staying.insert(piece.name);
  std::vector<llvm::StringSet<>> words;
  words.reserve(pieces.size());
  for (const Piece &piece : pieces)
    words.push_back(wordsOf(piece.text));
  for (size_t known = 0; std::exchange(known, staying.size()) != staying.size();)
    for (auto [piece, own] : llvm::zip(pieces, words))
      if (!piece.name.empty() &&
          llvm::any_of(own.keys(), [&](StringRef word) { return staying.contains(word); }))
        staying.insert(piece.name);
  auto stays = [&](const Piece &piece) {
    return piece.kind == Piece::Heading || (!piece.name.empty() && staying.contains(piece.name));
  };
  auto others = llvm::make_filter_range(
      pieces, [&](const Piece &piece) { return !stays(piece) && piece.kind != Piece::Prototype; });
  std::vector<Piece> helpers(others.begin(), others.end());
  std::erase_if(pieces, std::not_fn(stays));
  return helpers;
}

/// Short definitions of one kind stand together, and the user's enumerators share their braces.
std::string join(llvm::ArrayRef<Piece> pieces) {
  auto isListed = [](const Piece &piece) {
    return piece.kind == Piece::Enumerator && piece.location;
  };
  std::string text;
  for (auto [index, piece] : llvm::enumerate(pieces)) {
    const Piece *before = index ? &pieces[index - 1] : nullptr;
    bool isShort = llvm::is_contained(
        {Piece::Macro, Piece::Enumerator, Piece::Alias, Piece::Tag, Piece::Prototype}, piece.kind);
    if (!before || before->kind != piece.kind || !isShort || isListed(*before) != isListed(piece))
      text += isListed(piece) ? "\nenum {\n" : "\n";
    text += piece.text;
    if (isListed(piece) && (index + 1 == pieces.size() || !isListed(pieces[index + 1])))
      text += "};\n";
  }
  return text;
}

/// Moves the functions of the user's other sources to their own files, and declares those that are
/// called from outside them.
std::map<std::string, std::vector<Piece>> takeParts(std::vector<Piece> &pieces,
                                                    const KernelFiles &files) {
  auto partOf = [&](const Piece &piece) {
    auto found = files.parts.find(piece.location.file.str());
    return piece.kind < Piece::Function || found == files.parts.end() ? "" : found->second;
  };
  std::map<std::string, std::vector<Piece>> parts;
  llvm::StringMap<std::set<std::string>> users;
  for (const Piece &piece : pieces) {
    parts[partOf(piece)].push_back(piece);
    for (llvm::StringSet<> words = wordsOf(piece.text); StringRef word : words.keys())
      users[word].insert(partOf(piece));
  }
  std::vector<Piece> prototypes;
  for (const Piece &piece : pieces)
    if (piece.kind == Piece::Function && !partOf(piece).empty() && users[piece.name].size() > 1)
      prototypes.push_back({Piece::Prototype, piece.prototype});
  pieces = std::move(parts[""]);
  parts.erase("");
  pieces.insert(
      llvm::find_if(pieces, [](const Piece &piece) { return piece.kind >= Piece::Prototype; }),
      prototypes.begin(), prototypes.end());
  return parts;
}

} // namespace

Folder layOutKernels(const device::Program &program, const KernelFiles &files,
                     const opencl::Helpers &helpers) {
  Folder folder;
  std::vector<Piece> pieces;
  for (Piece piece : program.outline->pieces) {
    bool isShared = piece.kind < Piece::Prototype && files.sharedNames.contains(piece.name);
    if (isShared || !StringRef(program.source).contains(piece.text))
      continue;
    for (const device::Kernel &kernel : program.kernels)
      if (piece.kind == Piece::Kernel && kernel.name == piece.name)
        piece.text = withVariablesMarked(piece.text, kernel);
    if (auto found = files.instances.find(piece.name); found != files.instances.end())
      piece.text.insert(piece.text.find("__kernel void " + piece.name),
                        "CUPORT_INSTANCE(" + piece.name + ", \"" + found->second + "\")\n");
    pieces.push_back(std::move(piece));
  }

  std::string helperPath = besides(files.path, ".helpers.cl"),
              name = llvm::sys::path::filename(files.path).str();
  std::string helperText = join(takeHelpers(pieces, files.sharedNames));
  // A kernel that is added later may have a barrier.
  for (StringRef helper : helpers.neededBy("barrier " + join(pieces) + files.checks))
    if (!StringRef(helperText).contains(helper))
      helperText += "\n" + helper.str() + "\n";
  folder[helperPath] = "// What the kernels of " + name +
                       " need beyond OpenCL C, and what keeps drivers from their faults.\n" +
                       helperText;

  std::string text;
  if (!pieces.empty() && pieces.front().kind == Piece::Heading) {
    text = pieces.front().text;
    pieces.erase(pieces.begin());
  }
  text += includeLine(files.path, helperPath);
  for (const std::string &header : files.headers)
    text += includeLine(files.path, header);
  std::string ending;
  for (const auto &[path, own] : takeParts(pieces, files)) {
    folder[path] = "// A part of " + name + ", which has its constants and types.\n" + join(own);
    ending += includeLine(files.path, path);
  }
  if (!files.checks.empty())
    ending += includeLine(files.path, besides(files.path, ".checks.h"));
  folder[files.path] = text + join(pieces) + (ending.empty() ? "" : "\n" + ending);
  return folder;
}

} // namespace cuport::port
