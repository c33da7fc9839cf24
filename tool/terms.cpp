// `cuport terms`: looks up a CUDA, OpenCL or HIP term.
#include "explain/console.h"
#include "tool/commands.h"
#include "tool/support/system.h"

#include "llvm/ADT/StringExtras.h"

namespace cuport::tool {
namespace {

constexpr const char *help = R"(usage: cuport terms [TERM]

Looks up a CUDA, OpenCL or HIP term, ignoring case: a word such as 'warp' or 'local memory', or a
name such as '__shared__', 'atomicAdd' or 'clFinish'. It prints the counterpart, an explanation, an
example on each side, and the trap if there is one. Without TERM it lists the entries.

  --markdown  Print every entry as Markdown
)";

int lookUp(Arguments arguments) {
  constexpr unsigned widestProse = 100;
  terms::Glossary glossary(installed("share/cuport/glossary"));
  explain::Console console = explain::Console::standard();
  console.width = std::min(console.width, widestProse);
  bool wantsMarkdown = arguments.takeFlag("--markdown");
  std::string query = llvm::join(arguments.words, " ");
  if (query.starts_with("--") || (wantsMarkdown && !query.empty())) {
    printError("'cuport terms' takes a term, or --markdown alone");
    return 2;
  }
  if (wantsMarkdown) {
    explain::printMarkdown(glossary, console.out);
    return 0;
  }
  if (query.empty()) {
    explain::printIndex(glossary, console);
    return 0;
  }
  if (std::vector<const terms::Term *> found = glossary.lookUp(query); !found.empty()) {
    explain::printTerms(found, console);
    return 0;
  }
  std::vector<std::string> near = glossary.nearMisses(query);
  printError("no term '" + explain::printable(query) + "'; " +
             (near.empty() ? "'cuport terms' lists the entries"
                           : "did you mean '" + llvm::join(near, "', '") + "'?"));
  return 1;
}

} // namespace

const Command termsCommand = {"terms", "Look up a CUDA or OpenCL term", help, lookUp};

} // namespace cuport::tool
