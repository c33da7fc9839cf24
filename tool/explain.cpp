// `cuport explain`: shows a file beside its port, with the reason for each change.
#include "explain/console.h"
#include "tool/commands.h"
#include "tool/support/port.h"
#include "tool/support/system.h"
#include "tool/support/toolchain.h"

namespace cuport::tool {
namespace {

constexpr const char *help = R"(usage: cuport explain FILE [options] [nvcc flags]

Shows the CUDA beside the OpenCL and the host code that it becomes, with each change marked and
named. It fits the terminal, or COLUMNS. It uses colour only on a terminal, and not with NO_COLOR.

  --html OUT       Write one page that works offline instead, with a glossary, a picture of the
                   grid, and the plain OpenCL behind each host call
  --color          Use colour even in a pipe, as for 'less -R'
  --encoding NAME  How FILE was saved, such as GBK; UTF-8 by default
)";

/// Whether writing a page to `path` would lose nothing but an older page.
bool mayReplace(const std::string &path) {
  std::string text = isStream(path) ? "" : readFile(path).value_or("");
  return text.empty() || text.starts_with("<!doctype html>\n<!-- Made by cuport explain. -->");
}

bool show(Arguments arguments) {
  std::optional<std::string> html = arguments.takeValue("--html");
  std::string encoding = arguments.takeValue("--encoding").value_or("UTF-8");
  bool forcesColour = arguments.takeFlag("--color");
  std::optional<Flags> flags = parseFlags(arguments.words);
  if (!flags || !checkInputs(*flags))
    return false;
  Source source = {flags->inputs.front(), *flags};
  if (flags->inputs.size() > 1 || source.language() != Language::Cuda)
    return printError("'cuport explain' takes one .cu file; -x cu reads another kind as CUDA");
  if (html == "" || !flags->output.empty())
    return printError("name the page with --html OUT");
  if (html && !mayReplace(*html))
    return printError("--html would overwrite '" + *html + "', which is no page of cuport's");
  if (encoding.empty() || !explain::isEncoding(encoding))
    return printError("unknown encoding '" + encoding + "'; 'iconv -l' lists them");

  std::optional<Translation> first = translateForPort(source);
  std::optional<Port> port = first ? layOutPort(source, std::move(*first), "") : std::nullopt;
  if (!port)
    return false;
  llvm::StringRef ending = port->files[port->places.front()];
  if (!ending.consume_front(port->translation.files.at(source.path()).edited()))
    ending = "";

  std::string folder = installed("share/cuport/glossary");
  terms::Glossary glossary(folder);
  explain::Explanation explanation =
      explain::explain({port->translation, ending.str(), port->files, encoding, glossary, folder});
  if (!html) {
    explain::Console console = explain::Console::standard();
    console.hasColour |= forcesColour;
    explain::printSideBySide(explanation, console);
    return true;
  }
  return writeFile(*html, explain::pageOf(explanation, glossary, installed("share/cuport/page")));
}

int run(Arguments arguments) { return show(std::move(arguments)) ? 0 : 1; }

} // namespace

const Command explainCommand = {
    "explain", "Show a file beside its port, with the reason for each change", help, run};

} // namespace cuport::tool
