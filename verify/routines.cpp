#include "verify/routines.h"

#include "rewriters/lower/parameter_layout.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

namespace cuport::verify {
namespace {

/// The two sides' headers make different calls of this kind, and none computes anything. Those that
/// describe a vector or a matrix still count, because they say its type.
bool isBookkeeping(llvm::StringRef symbol) {
  static const llvm::Regex words(
      "Create|Destroy|Init|Shutdown|Set|Get|Plan|Estimate|[bB]ufferSize|Check|Migrate|Alloc|Free");
  static const llvm::Regex describing("^cusparseCreate(Const)?(Dn|Cs|Coo)(Vec|Mat|r|c)?$");
  return words.match(symbol) && !describing.match(symbol);
}

} // namespace

std::string wrapperFor(llvm::StringRef symbol) {
  const char *role = symbol.starts_with("cudaStreamBeginCapture") ? "BeginsCapture"
                     : symbol.starts_with("cudaStreamEndCapture") ? "EndsCapture"
                     : !lower::isLibraryRoutine(symbol)           ? nullptr
                     : isBookkeeping(symbol)                      ? "Bookkeeping"
                                                                  : "Work";
  if (!role)
    return "";
  bool isComplex = symbol == "cublasZdotu" || symbol == "cublasZdotc";
  return llvm::formatv("CUPORT_WRAP_ROUTINE({0}, {1}, \"{2}\", {3})\n",
                       isComplex ? "ComplexResult" : "AnyResult", symbol,
                       lower::routineName(symbol), role);
}

} // namespace cuport::verify
