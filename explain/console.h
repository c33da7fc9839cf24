// Text for a terminal or a pipe: within a width, and in colour only where that is wanted.
#pragma once

#include "explain/explanation.h"

#include "llvm/Support/raw_ostream.h"

namespace cuport::explain {

enum class Colour { Plain, Faint, Bold, Cuda, OpenCL, Trap };

struct Run {
  std::string text;
  Colour colour = Colour::Plain;
};

using Runs = std::vector<Run>;

struct Console {
  /// Standard output, at the terminal's width or that of `COLUMNS`.
  static Console standard();

  /// Writes one line, without the spaces at its end.
  void line(const Runs &runs) const;
  /// Writes `runs` on as many lines as they need. The first starts with `lead`; the rest line up.
  void paragraph(const Run &lead, const Runs &runs) const;

  llvm::raw_ostream &out;
  unsigned width;
  bool hasColour;
};

/// How many cells of the terminal the text takes.
unsigned widthOf(llvm::StringRef text);
unsigned widthOf(const Runs &runs);
/// Breaks `runs` into lines of at most `width` cells, between words where it can.
std::vector<Runs> wrap(const Runs &runs, unsigned width);

/// What `cuport explain` prints.
void printSideBySide(const Explanation &explanation, const Console &console);

/// What `cuport terms` prints: the terms that were found, or all the entries in brief.
void printTerms(llvm::ArrayRef<const terms::Term *> found, const Console &console);
void printIndex(const terms::Glossary &glossary, const Console &console);
/// docs/terms.md.
void printMarkdown(const terms::Glossary &glossary, llvm::raw_ostream &out);

} // namespace cuport::explain
