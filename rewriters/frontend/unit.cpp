// Runs Clang in CUDA mode, with our headers, and keeps the result alive.
#include "rewriters/frontend/unit.h"

#include "rewriters/frontend/host_macros.h"
#include "rewriters/frontend/leniency.h"
#include "rewriters/frontend/libraries.h"
#include "rewriters/frontend/messages.h"
#include "rewriters/frontend/sides.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TargetParser/Host.h"

namespace cuport::frontend {
namespace {

/// Each repair can uncover another, as in `p + 1 + 2` with a `void *`.
constexpr int maxAttempts = 6;

std::vector<std::string> clangArguments(const Options &options, const Headers &headers, Side side) {
  std::string host = llvm::sys::getProcessTriple(), device = "nvptx64-nvidia-cuda";
  std::vector<std::string> arguments = {"-fsyntax-only",        "-xcuda",
                                        "-std=gnu++17",         "-target-sdk-version=12.0",
                                        "-fgnuc-version=4.2.1", "-fcxx-exceptions",
                                        "-fexceptions",         "-fdeprecated-macro",
                                        "-fparse-all-comments", "-fno-spell-checking",
                                        "-Wno-everything",      "-nostdsysteminc",
                                        "-nobuiltininc",        "-resource-dir",
                                        headers.clang,          "-working-directory",
                                        options.directory};
  auto add = [&](std::initializer_list<std::string> more) { llvm::append_range(arguments, more); };
  if (side == Side::Device)
    add({"-triple", device, "-aux-triple", host, "-fcuda-is-device", "-target-cpu", "sm_75",
         "-U__CUDA_ARCH__", "-D__CUDA_ARCH__=" + std::to_string(options.architecture)});
  else
    add({"-triple", host, "-aux-triple", device});
  llvm::append_range(arguments, options.languageOptions);
  llvm::append_range(arguments, options.macros);
  add({"-I", headers.cccl});
  for (const std::string &directory : options.includeDirectories)
    add({"-I", directory});
  add({"-internal-isystem", headers.shim});
  add({"-internal-isystem", headers.clang + "/include/cuda_wrappers"});

  // Clang's built-in headers go where the host compiler keeps its own, which come last.
  auto isCompilers = [](const std::string &directory) {
    return llvm::sys::fs::exists(directory + "/stdarg.h");
  };
  for (const std::string &directory : headers.system)
    add({"-internal-isystem", isCompilers(directory) ? headers.clang + "/include" : directory});
  for (const std::string &directory : llvm::make_filter_range(headers.system, isCompilers))
    add({"-idirafter", directory});
  arguments.push_back(options.file);
  return arguments;
}

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> fileSystemOf(const Options &options) {
  if (options.savedFiles.empty())
    return llvm::vfs::getRealFileSystem();
  auto saved = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  for (const auto &[path, text] : options.savedFiles)
    saved->addFile(path, 0, llvm::MemoryBuffer::getMemBufferCopy(text));
  auto both =
      llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(llvm::vfs::getRealFileSystem());
  both->pushOverlay(saved);
  return both;
}

/// Whether a system header is from an installed CUDA toolkit, which a port cannot depend on.
bool isToolkitHeader(llvm::StringRef name, llvm::StringRef folder) {
  return name.contains("cu") && llvm::sys::fs::exists(folder + "/cuda_runtime_api.h");
}

/// Notes the user's files as the preprocessor meets them, and has Clang read them patched.
class Recorder : public clang::PPCallbacks {
public:
  Recorder(Unit &unit, const Options &options, const Headers &headers, const Repairs &repairs)
      : hostMacros(options, headers), unit(unit), directory(options.directory), shim(headers.shim),
        patches(repairs.patches) {}

  HostMacros hostMacros;

  const SourceFile *record(clang::FileEntryRef entry, llvm::StringRef libraryName = "") {
    if (auto known = unit.files.find(entry.getUID()); known != unit.files.end())
      return &known->second;
    auto buffer = unit.compiler->getFileManager().getBufferForFile(entry);
    if (!buffer || (!libraryName.empty() && !mayNeedEdits((*buffer)->getBuffer())))
      return nullptr;
    SourceFile &file = unit.files[entry.getUID()];
    file.name = entry.getNameAsRequested().str();
    file.path = absolutePath(file.name, directory);
    file.libraryName = libraryName;
    file.text = withPlainLineEnds((*buffer)->getBuffer().str());
    if (const char *encoding = clang::SrcMgr::ContentCache::getInvalidBOM(file.text))
      unit.compiler->getDiagnostics().Report(clang::diag::err_unsupported_bom)
          << encoding << file.name;
    file.patches = spellingPatches(file.text);
    file.patches.merge(patches[file.path]);
    unit.compiler->getSourceManager().overrideFileContents(
        entry, llvm::MemoryBuffer::getMemBufferCopy(file.patchedText(), file.name));
    return &file;
  }

  void record(const clang::Token &token) {
    if (isInUsersFile && !token.isAnnotation() && token.isNot(clang::tok::eof))
      unit.tokens.push_back({token.getLocation(), token.getLength(), token.getKind()});
  }

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason,
                        clang::SrcMgr::CharacteristicKind, clang::FileID,
                        clang::SourceLocation) override {
    clang::SourceLocation start = unit.compiler->getSourceManager().getLocForStartOfFile(file);
    isInUsersFile = unit.fileAt(start);
    if (hasBegun)
      hostMacros.show(unit.compiler->getPreprocessor(), isInUsersFile && !unit.isInLibrary(start),
                      start);
    hasBegun = true;
  }

  void InclusionDirective(clang::SourceLocation, const clang::Token &, llvm::StringRef name, bool,
                          clang::CharSourceRange range, clang::OptionalFileEntryRef entry,
                          llvm::StringRef folder, llvm::StringRef, const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind kind) override {
    if (!entry || unit.libraryFiles.contains(entry->getUID()))
      return;
    if (isCcclHeader(name, folder)) {
      unit.libraryFiles[entry->getUID()] = {absolutePath(folder, directory), name.str()};
      record(*entry, name);
    } else if (kind == clang::SrcMgr::C_User)
      record(*entry);
    else if (!entry->getName().starts_with(shim) && isToolkitHeader(name, folder))
      unit.compiler->getDiagnostics().Report(range.getBegin(), clang::diag::err_pp_file_not_found)
          << name;
  }

  using Macro = const clang::MacroDefinition &;
  void MacroExpands(const clang::Token &name, Macro macro, clang::SourceRange,
                    const clang::MacroArgs *) override {
    consult(name);
    if (isInUsersFile)
      unit.expansions.push_back(
          {name.getIdentifierInfo(), macro.getMacroInfo(), name.getLocation()});
  }
  void Defined(const clang::Token &name, Macro, clang::SourceRange) override { consult(name); }
  void Ifdef(clang::SourceLocation, const clang::Token &name, Macro) override { consult(name); }
  void Ifndef(clang::SourceLocation, const clang::Token &name, Macro) override { consult(name); }

private:
  void consult(const clang::Token &name) {
    if (name.getIdentifierInfo()->isStr("__CUDA_ARCH__") && unit.fileAt(name.getLocation()) &&
        !unit.isInLibrary(name.getLocation()))
      unit.consultsArchitecture = true;
  }

  Unit &unit;
  bool isInUsersFile = false;
  /// The main file is entered once before the preamble, when no macro is defined yet.
  bool hasBegun = false;
  std::string directory, shim;
  std::map<std::string, std::set<Patch>> patches;
};

struct Consumer : clang::ASTConsumer {
  Consumer(const Unit &unit, TemplateErrors &templates) : unit(unit), templates(templates) {}

  void HandleCXXImplicitFunctionInstantiation(clang::FunctionDecl *function) override {
    templates.noteInstantiation(*function);
  }

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (const clang::Decl *decl : group)
      if (const auto *function = dyn_cast<clang::FunctionDecl>(decl))
        templates.noteInstantiation(*function);
    return true;
  }

  /// Saves time on the bodies in system headers that hold no device code to lower, and can
  /// instantiate none of the user's. The special functions of <cmath> are templates, but only for
  /// numbers.
  bool shouldSkipFunctionBody(clang::Decl *decl) override {
    const clang::SourceManager &sources = decl->getASTContext().getSourceManager();
    const clang::FunctionDecl *function = decl->getAsFunction();
    if (!function ||
        (decl->getLangOpts().CUDAIsDevice && function->hasAttr<clang::CUDADeviceAttr>()) ||
        function->hasAttr<clang::CUDAGlobalAttr>() || unit.fileAt(decl->getLocation()) ||
        unit.isInLibrary(decl->getLocation()))
      return false;
    llvm::StringRef file = sources.getFilename(decl->getLocation());
    return !function->isTemplated() || file.ends_with("/bits/specfun.h") ||
           (file.contains("/tr1/") && file.ends_with(".tcc"));
  }

  const Unit &unit;
  TemplateErrors &templates;
};

struct ParseAction : clang::ASTFrontendAction {
  ParseAction(const Unit &unit, TemplateErrors &templates) : unit(unit), templates(templates) {}

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &compiler,
                                                        llvm::StringRef) override {
    compiler.getFrontendOpts().SkipFunctionBodies = true;
    return std::make_unique<Consumer>(unit, templates);
  }

  const Unit &unit;
  TemplateErrors &templates;
};

/// What nvcc puts before every file.
std::string preamble(const Options &options, const Repairs &repairs) {
  std::string text = "#include <cuda_runtime.h>\n" + leniencyPragma(repairs);
  for (const std::string &file : options.forcedIncludes)
    text += "#include \"" + file + "\"\n";
  return text;
}

void run(Unit &unit, const Options &options, const Headers &headers, const Repairs &repairs,
         TemplateErrors &templates) {
  clang::CompilerInstance &compiler = *unit.compiler;
  compiler.createFileManager();
  compiler.createSourceManager();
  auto recorder = std::make_unique<Recorder>(unit, options, headers, repairs);
  if (auto entry = compiler.getFileManager().getOptionalFileRef(options.file))
    unit.mainFile = recorder->record(*entry);
  unit.action = std::make_unique<ParseAction>(unit, templates);
  if (!compiler.createTarget() ||
      !unit.action->BeginSourceFile(compiler, compiler.getFrontendOpts().Inputs.front()))
    return;

  clang::Preprocessor &preprocessor = compiler.getPreprocessor();
  preprocessor.setPredefines(preprocessor.getPredefines() + recorder->hostMacros.definitions() +
                             preamble(options, repairs));
  preprocessor.setTokenWatcher([&recorder = *recorder, &unit, &repairs](const clang::Token &token) {
    recorder.record(token);
    delayTemplateAt(token, unit, repairs);
  });
  for (const std::string &name : repairs.ordinaryNames)
    preprocessor.getIdentifierInfo(name)->clearBuiltinID();
  preprocessor.addPPCallbacks(std::move(recorder));
  llvm::consumeError(unit.action->Execute());
  if (repairs.leavesSharedUninitialised)
    restoreSharedVariables(compiler.getSema());
  if (unit.consultsArchitecture)
    numberDeviceLambdas(unit);
}

} // namespace

Unit::Unit() : compiler(std::make_unique<clang::CompilerInstance>()) {}
Unit::~Unit() = default;

clang::ASTContext &Unit::context() const { return compiler->getASTContext(); }

const SourceFile *Unit::fileAt(clang::SourceLocation location) const {
  const clang::SourceManager &sources = compiler->getSourceManager();
  auto entry = sources.getFileEntryRefForID(sources.getFileID(sources.getExpansionLoc(location)));
  auto found = entry ? files.find(entry->getUID()) : files.end();
  return found == files.end() ? nullptr : &found->second;
}

bool Unit::isInLibrary(clang::SourceLocation location) const {
  const clang::SourceManager &sources = compiler->getSourceManager();
  auto entry = sources.getFileEntryRefForID(sources.getFileID(sources.getExpansionLoc(location)));
  return entry && libraryFiles.contains(entry->getUID());
}

std::unique_ptr<Unit> parse(const Options &options, const Headers &headers, Side side,
                            Diagnostics &diagnostics) {
  std::vector<std::string> arguments = clangArguments(options, headers, side);
  auto pointers = llvm::map_to_vector(arguments, [](const auto &one) { return one.c_str(); });
  Repairs repairs;
  for (int attempt = 1;; attempt++) {
    auto unit = std::make_unique<Unit>();
    clang::CompilerInstance &compiler = *unit->compiler;
    Repairs before = repairs;
    registerLeniency(before);
    Messages messages(*unit, repairs);
    compiler.createVirtualFileSystem(fileSystemOf(options));
    compiler.createDiagnostics(&messages, /*ShouldOwnClient=*/false);
    if (clang::CompilerInvocation::CreateFromArgs(compiler.getInvocation(), pointers,
                                                  compiler.getDiagnostics())) {
      compiler.createDiagnostics(&messages, /*ShouldOwnClient=*/false);
      run(*unit, options, headers, before, messages.inTemplates);
    }
    compiler.getDiagnostics().setClient(new clang::IgnoringDiagConsumer);
    std::map<Line, Line> late = messages.inTemplates.release(messages.errors);
    if (repairs == before)
      repairs.lateTemplates.merge(late);
    if (repairs != before && attempt < maxAttempts)
      continue;
    if (messages.errors.empty())
      return unit;
    for (Diagnostic &error : messages.errors)
      diagnostics.add(std::move(error));
    return nullptr;
  }
}

std::string absolutePath(llvm::StringRef path, llvm::StringRef directory) {
  llvm::SmallString<256> result = path;
  llvm::sys::path::make_absolute(directory, result);
  // After a symbolic link, only the file system knows where `..` leads.
  llvm::SmallString<256> real;
  if (size_t up = result.rfind("/../"); up != llvm::StringRef::npos)
    if (!llvm::sys::fs::real_path(result.substr(0, up + 3), real))
      result = (real + result.substr(up + 3)).str();
  llvm::sys::path::remove_dots(result, /*remove_dot_dot=*/true);
  return std::string(result);
}

} // namespace cuport::frontend
