// Does what nvcc would do with a command line, for OpenCL.
#pragma once

#include "rewriters/host/translation.h"
#include "tool/support/flags.h"

namespace cuport::tool {

/// Reaches `flags.goal`: by default, compiles and links `flags.inputs` into `flags.output`.
/// Returns false once it has printed an error.
bool build(const Flags &flags, const Hooks &hooks = {});

/// Compiles one source file of any language.
bool compile(const std::string &input, const std::string &object, const Flags &flags,
             const Hooks &hooks);

/// Writes the device code of one file as a module image, for the driver API to load.
bool compileToImage(const std::string &input, const std::string &output, const Flags &flags);

/// Translates, as one program, the relocatable device code in `objects` and `flags.libraries`
/// that is not yet linked. If there is none, `output` is written only if `evenIfEmpty`.
bool linkDeviceCode(llvm::ArrayRef<std::string> objects, const std::string &output,
                    bool evenIfEmpty, const Flags &flags, const Hooks &hooks);

/// Translates, and prints what there is to report.
std::optional<Translation> translateAndReport(const Request &request);

} // namespace cuport::tool
