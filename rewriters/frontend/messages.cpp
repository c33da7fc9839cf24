// Turns Clang's errors into ours.
#include "rewriters/frontend/messages.h"

#include "rewriters/lower/source.h"

#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Regex.h"

namespace cuport::frontend {
namespace {

constexpr unsigned maxErrors = 50;
constexpr unsigned maxNotes = 8;

/// A part of the CUDA toolkit that cuport does not supply.
struct Library {
  const char *name;
  /// Regular expressions for its headers, and for the names that they declare.
  const char *headers;
  const char *names;
  const char *wayOut;
};

constexpr Library libraries[] = {
    {"Thrust", "thrust/.*", "thrust", "write the algorithm as a kernel, or use Boost.Compute"},
    {"CUB", "cub/.*", "cub", "write the algorithm with shared memory or cooperative groups"},
    {"libcu++", "(cuda|nv)/.*", "cuda", "use CUDA's atomic functions and the standard library"},
    {"cuBLAS", "cublas.*", "cublas.*", "use CLBlast"},
    {"cuFFT", "cufft.*", "cufft.*", "use VkFFT or clFFT"},
    {"cuRAND", "curand.*", "curand.*", "write the generator in the kernel, or use Random123"},
    {"cuSPARSE", "cusparse.*", "cusparse.*", "use clSPARSE or ViennaCL"},
    {"cuSOLVER", "cusolver.*", "cusolver.*", "use LAPACK on the host"},
    {"cuDNN", "cudnn.*", "cudnn.*", "use oneDNN"},
    {"NPP", "npp.*", "npp[is].*", "use OpenCV's OpenCL functions"},
    {"NCCL", "nccl.*", "nccl.*", "copy between devices with cudaMemcpyPeer"},
    {"NVRTC", "nvrtc.*", "nvrtc.*", "build OpenCL C at run time with clBuildProgram"},
    {"NVML", "nvml.*", "nvml.*", "leave out the monitoring code"},
    {"graphics interoperability", "cuda_(gl|egl|vdpau|d3d[0-9]+)_interop.h", "cuda(Graphics|GL).*",
     "copy the data through the host"},
    {"the driver API", "cudaTypedefs.h|cudaGL.h", "cu[A-Z].*|CU[a-z].*|CU_.*|CUDA_SUCCESS",
     "use the runtime API"},
};

bool matches(const char *pattern, llvm::StringRef text) {
  return llvm::Regex("^(" + std::string(pattern) + ")$").match(text);
}

/// Reports what a missing header or undeclared name belongs to, if that is a part of CUDA.
void nameMissingPart(unsigned id, llvm::StringRef message, Location location, Diagnostics &out) {
  bool isHeader = id == clang::diag::err_pp_file_not_found;
  if (!isHeader && id != clang::diag::err_undeclared_var_use &&
      id != clang::diag::err_unknown_typename)
    return;
  llvm::StringRef name = message.split('\'').second.split('\'').first;
  for (const Library &library : libraries)
    if (matches(isHeader ? library.headers : library.names, name))
      return out.unsupported(location, library.name, library.wayOut);
  if (!isHeader && matches("cuda[A-Z].*", name))
    out.add({Severity::Error, location,
             ("'" + name + "' is not declared, nor part of cuport's CUDA runtime").str(),
             name.str()});
}

} // namespace

void Messages::HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                                const clang::Diagnostic &message) {
  bool isNote = level == clang::DiagnosticsEngine::Note;
  if (!isNote) {
    notesLeft = 0;
    if (level < clang::DiagnosticsEngine::Error || forgive(message))
      return;
    planRepair(message, unit, repairs);
    if (++errorCount > maxErrors)
      return;
  } else if (notesLeft == 0) {
    return;
  }

  llvm::SmallString<128> text;
  message.FormatDiagnostic(text);
  Location location;
  if (message.getLocation().isValid())
    location = lower::locationOf(message.getLocation(), message.getSourceManager());
  Diagnostics named;
  nameMissingPart(message.getID(), text, location, named);
  if (named.hasErrors())
    errors.push_back(named.all().front());
  else
    errors.push_back({isNote ? Severity::Note : Severity::Error, location, std::string(text), ""});
  notesLeft = isNote ? notesLeft - 1 : maxNotes;
}

} // namespace cuport::frontend
