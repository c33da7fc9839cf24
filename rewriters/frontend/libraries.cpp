// The parts of the CUDA toolkit that cuport does not supply.
#include "rewriters/frontend/libraries.h"

#include "llvm/Support/Regex.h"

namespace cuport::frontend {
namespace {

constexpr Library libraries[] = {
    {"cuda::annotated_ptr, which is not open source,", "cuda/annotated_ptr", "",
     "use a plain pointer"},
    {"cuFFT's interface for FFTW", "cufftw.h", "", "call cuFFT, or link FFTW itself"},
    {"cuFFT on several GPUs", "cufftMp.h|cudalibxt.h", "", "make a plan on each device"},
    {"cuRAND's Mersenne Twister", "curand_mtgp32.*", "", "use Philox"},
    {"cuSPARSELt", "cusparseLt.h", "cusparseLt.*", "use cuSPARSE or cuBLAS"},
    {"cuSOLVER on several GPUs", "cusolverM[gp].h", "cusolverM[gp].*", "solve on one device"},
    {"cuDNN", "cudnn.*", "cudnn.*", "use oneDNN"},
    {"NPP", "npp.*", "npp[is].*", "use OpenCV's OpenCL functions"},
    {"NCCL", "nccl.*", "nccl.*", "copy between devices with cudaMemcpyPeer", "ncclInvalidUsage"},
    {"graphics interoperability", "cuda_(gl|egl|vdpau|d3d[0-9]+)_interop.h|cudaGL.h",
     "cu(da)?(Graphics|GL).*", "copy the data through the host"},
};

const Library *find(const char *Library::*pattern, llvm::StringRef text) {
  for (const Library &library : libraries)
    if (llvm::Regex("^(" + std::string(library.*pattern) + ")$").match(text))
      return &library;
  return nullptr;
}

} // namespace

const Library *libraryWithHeader(llvm::StringRef header) { return find(&Library::headers, header); }
const Library *libraryDeclaring(llvm::StringRef name) { return find(&Library::names, name); }

} // namespace cuport::frontend
