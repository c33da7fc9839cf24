// NVRTC's calls: they check their arguments, and keep a program's input and output.
#include "libraries/nvrtc/compile.h"
#include "tool/support/flags.h"

#include "llvm/ADT/STLExtras.h"

struct _nvrtcProgram {
  cuport::nvrtc::Input input;
  cuport::nvrtc::Output output;
  bool isCompiled = false;
};

namespace {

using cuport::nvrtc::Output;
using llvm::StringRef;

/// Runs `work` if there is a program and `hasInput`. No exception may reach a caller in C.
nvrtcResult call(const void *program, bool hasInput, llvm::function_ref<nvrtcResult()> work) {
  if (!program)
    return NVRTC_ERROR_INVALID_PROGRAM;
  try {
    return hasInput ? work() : NVRTC_ERROR_INVALID_INPUT;
  } catch (const std::bad_alloc &) {
    return NVRTC_ERROR_OUT_OF_MEMORY;
  }
}

bool isList(int count, const char *const *strings) {
  return count == 0 ||
         (count > 0 && strings && !llvm::is_contained(llvm::ArrayRef(strings, count), nullptr));
}

StringRef withZero(const std::string &text) { return {text.c_str(), text.size() + 1}; }

StringRef logOf(const Output &output) { return withZero(output.log); }
StringRef ptxOf(const Output &output) { return withZero(output.image); }
StringRef cubinOf(const Output &output) {
  return output.isVirtual || output.image.empty() ? "" : ptxOf(output);
}
StringRef nothingOf(const Output &) { return ""; }

nvrtcResult getSize(nvrtcProgram program, StringRef (*part)(const Output &), size_t *size) {
  return call(program, size, [&] { return *size = part(program->output).size(), NVRTC_SUCCESS; });
}

nvrtcResult getBytes(nvrtcProgram program, StringRef (*part)(const Output &), char *bytes) {
  return call(program, bytes,
              [&] { return llvm::copy(part(program->output), bytes), NVRTC_SUCCESS; });
}

} // namespace

const char *nvrtcGetErrorString(nvrtcResult result) {
  static constexpr const char *names[] = {"NVRTC_SUCCESS",
                                          "NVRTC_ERROR_OUT_OF_MEMORY",
                                          "NVRTC_ERROR_PROGRAM_CREATION_FAILURE",
                                          "NVRTC_ERROR_INVALID_INPUT",
                                          "NVRTC_ERROR_INVALID_PROGRAM",
                                          "NVRTC_ERROR_INVALID_OPTION",
                                          "NVRTC_ERROR_COMPILATION",
                                          "NVRTC_ERROR_BUILTIN_OPERATION_FAILURE",
                                          "NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION",
                                          "NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION",
                                          "NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID",
                                          "NVRTC_ERROR_INTERNAL_ERROR",
                                          "NVRTC_ERROR_TIME_FILE_WRITE_FAILED",
                                          "NVRTC_ERROR_NO_PCH_CREATE_ATTEMPTED",
                                          "NVRTC_ERROR_PCH_CREATE_HEAP_EXHAUSTED",
                                          "NVRTC_ERROR_PCH_CREATE",
                                          "NVRTC_ERROR_CANCELLED"};
  return size_t(result) < std::size(names) ? names[result] : "NVRTC_ERROR unknown";
}

nvrtcResult nvrtcVersion(int *major, int *minor) {
  if (!major || !minor)
    return NVRTC_ERROR_INVALID_INPUT;
  *major = cuport::tool::toolkitMajor;
  *minor = cuport::tool::toolkitMinor;
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetNumSupportedArchs(int *count) {
  if (!count)
    return NVRTC_ERROR_INVALID_INPUT;
  *count = cuport::tool::architectures.size();
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetSupportedArchs(int *architectures) {
  if (!architectures)
    return NVRTC_ERROR_INVALID_INPUT;
  llvm::copy(cuport::tool::architectures, architectures);
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcCreateProgram(nvrtcProgram *program, const char *source, const char *name,
                               int headerCount, const char *const *headers,
                               const char *const *headerNames) {
  bool hasInput = source && isList(headerCount, headers) && isList(headerCount, headerNames);
  return call(static_cast<void *>(program), hasInput, [&] {
    cuport::nvrtc::Input input;
    input.name = name && *name ? name : "default_program";
    input.source = source;
    for (int i = 0; i < headerCount; i++)
      input.headers.try_emplace(headerNames[i], headers[i]);
    *program = new _nvrtcProgram{std::move(input), {}};
    return NVRTC_SUCCESS;
  });
}

nvrtcResult nvrtcDestroyProgram(nvrtcProgram *program) {
  if (!program || !*program)
    return NVRTC_ERROR_INVALID_PROGRAM;
  delete std::exchange(*program, nullptr);
  return NVRTC_SUCCESS;
}

nvrtcResult nvrtcAddNameExpression(nvrtcProgram program, const char *expression) {
  return call(program, expression, [&] {
    if (program->isCompiled)
      return NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION;
    program->input.nameExpressions.emplace_back(expression);
    return NVRTC_SUCCESS;
  });
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int optionCount, const char *const *options) {
  return call(program, true, [&] {
    if (!isList(optionCount, options))
      return NVRTC_ERROR_INVALID_OPTION;
    program->input.options.assign(options, options + optionCount);
    program->output = {};
    nvrtcResult result = compile(program->input, program->output);
    program->isCompiled = result == NVRTC_SUCCESS;
    return result;
  });
}

nvrtcResult nvrtcGetLoweredName(nvrtcProgram program, const char *expression, const char **name) {
  return call(program, expression && name, [&] {
    if (!program->isCompiled)
      return NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION;
    for (auto [known, lowered] :
         llvm::zip(program->input.nameExpressions, program->output.loweredNames))
      if (known == expression)
        return *name = lowered.c_str(), NVRTC_SUCCESS;
    return NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID;
  });
}

#define GETTERS(Part, partOf)                                                                      \
  nvrtcResult nvrtcGet##Part##Size(nvrtcProgram program, size_t *size) {                           \
    return getSize(program, partOf, size);                                                         \
  }                                                                                                \
  nvrtcResult nvrtcGet##Part(nvrtcProgram program, char *bytes) {                                  \
    return getBytes(program, partOf, bytes);                                                       \
  }
GETTERS(ProgramLog, logOf)
GETTERS(PTX, ptxOf)
GETTERS(CUBIN, cubinOf)
GETTERS(LTOIR, nothingOf)
GETTERS(OptiXIR, nothingOf)
