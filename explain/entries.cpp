// Prints the glossary: one entry, an index of them all, or the page in docs/.
#include "explain/console.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cuport::explain {
namespace {

using llvm::StringRef;
using terms::Entry;
using terms::Term;

void printCode(const char *title, StringRef code, Colour colour, const Console &console) {
  console.line({});
  console.line({{"  "}, {title, colour}});
  for (StringRef line : llvm::split(code, '\n'))
    console.paragraph({"    "}, {{line.str()}});
}

void printTerm(const Term &term, const Console &console) {
  const Entry &entry = *term.entry;
  console.paragraph({"CUDA    ", Colour::Faint}, {{term.cuda, Colour::Cuda}});
  console.paragraph({"OpenCL  ", Colour::Faint}, {{term.opencl, Colour::OpenCL}});
  console.paragraph({"HIP     ", Colour::Faint}, {{term.hip}});
  if (!term.meaning.empty()) {
    console.line({});
    console.paragraph({"  "}, {{term.meaning}});
  }
  if (!term.forms.empty()) {
    console.line({});
    console.line({{"  In a port", Colour::Bold}});
    for (const terms::Form &form : term.forms)
      console.paragraph({"    "}, {{form.cuda}, {" → ", Colour::Faint}, {form.opencl}});
  }
  console.line({});
  console.paragraph({"  "},
                    {{term.isEntry() ? "" : entry.cuda + ": ", Colour::Bold}, {entry.text}});
  printCode("CUDA", entry.example.cuda, Colour::Cuda, console);
  printCode("OpenCL", entry.example.opencl, Colour::OpenCL, console);
  if (!entry.trap.empty()) {
    console.line({});
    console.paragraph({"  Trap: ", Colour::Trap}, {{entry.trap}});
  }
}

/// Prose, with the characters that Markdown would act on escaped.
std::string markdown(StringRef text) {
  std::string escaped;
  for (char c : text)
    escaped.append(StringRef("_*<[|").contains(c) ? "\\" : "").push_back(c);
  return escaped;
}

} // namespace

void printTerms(llvm::ArrayRef<const Term *> found, const Console &console) {
  // A word with two meanings gets both. Further names with the same counterpart are only listed.
  constexpr size_t mostInFull = 2;
  std::vector<const Entry *> shown;
  std::vector<std::string> others;
  for (const Term *term : found) {
    if (!shown.empty() && (!term->isEntry() || shown.size() == mostInFull ||
                           llvm::is_contained(shown, term->entry))) {
      others.push_back(term->cuda);
      continue;
    }
    if (!shown.empty())
      console.line({});
    printTerm(*term, console);
    shown.push_back(term->entry);
  }
  if (others.empty())
    return;
  console.line({});
  console.paragraph({"  See also: ", Colour::Bold}, {{llvm::join(others, ", ")}});
}

void printIndex(const terms::Glossary &glossary, const Console &console) {
  unsigned widest = 0;
  for (const Entry &entry : glossary.entries)
    widest = std::max(widest, widthOf(entry.cuda));
  StringRef section;
  for (const Entry &entry : glossary.entries) {
    if (entry.section != section) {
      if (!section.empty())
        console.line({});
      console.paragraph({}, {{entry.section, Colour::Bold}});
      section = entry.section;
    }
    std::string gap(console.width < 2 * widest ? 1 : widest + 1 - widthOf(entry.cuda), ' ');
    console.paragraph({"  "}, {{entry.cuda, Colour::Cuda},
                               {gap + "→ ", Colour::Faint},
                               {glossary.find(entry.cuda)->opencl, Colour::OpenCL}});
  }
  console.line({});
  console.paragraph({}, {{"'cuport terms TERM' explains any of these, and every built-in and "
                          "runtime call.",
                          Colour::Faint}});
}

void printMarkdown(const terms::Glossary &glossary, llvm::raw_ostream &out) {
  out << "# CUDA and OpenCL terms\n\n<!-- Made by `cuport terms --markdown`. -->\n\n"
         "`cuport terms TERM` prints these entries, and answers for each built-in and runtime call "
         "on the\n[support page](support.md). The OpenCL examples are what a person would write; "
         "[`cuport explain`](explain.md)\nshows what a port has.\n";
  StringRef section;
  for (const Entry &entry : glossary.entries) {
    if (std::exchange(section, entry.section) != entry.section)
      out << "\n## " << section << "\n";
    const Term &term = *glossary.find(entry.cuda);
    out << "\n### " << markdown(term.cuda) << "\n\nOpenCL: **" << markdown(term.opencl)
        << "**. HIP: " << markdown(term.hip) << ".\n\n"
        << markdown(entry.text) << "\n\n```cuda\n"
        << entry.example.cuda << "\n```\n```c\n"
        << entry.example.opencl << "\n```\n";
    if (!entry.trap.empty())
      out << "\n**Trap.** " << markdown(entry.trap) << "\n";
  }
}

} // namespace cuport::explain
