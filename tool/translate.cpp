// `cuport translate`: writes a port to keep.
#include "rewriters/frontend/unit.h"
#include "tool/commands.h"
#include "tool/support/toolchain.h"

#include "llvm/Support/raw_ostream.h"

namespace cuport::tool {
namespace {

int translate(Arguments arguments) {
  arguments.takeValue("--emit");
  std::optional<Flags> flags = parseFlags(arguments.words);
  auto headers = flags && checkInputs(*flags) ? findHeaders(*flags) : std::nullopt;
  if (!headers)
    return 1;
  Diagnostics diagnostics;
  std::vector<std::unique_ptr<frontend::Unit>> units;
  std::vector<clang::ASTContext *> contexts;
  for (const std::string &input : flags->inputs)
    if (auto unit = frontend::parse(flags->frontendOptions(input), *headers, frontend::Side::Device,
                                    diagnostics))
      contexts.push_back(&units.emplace_back(std::move(unit))->context());
  if (!diagnostics.hasErrors())
    if (auto program = device::translate(contexts, flags->device, diagnostics))
      llvm::outs() << program->source;
  diagnostics.print(llvm::errs());
  return diagnostics.hasErrors();
}

} // namespace

const Command translateCommand = {"translate", "Write a port to keep",
                                  "usage: cuport translate FILE... --emit=cl [nvcc flags]\n",
                                  translate};

} // namespace cuport::tool
