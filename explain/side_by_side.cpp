// Prints an explanation in two columns, or one above the other where the terminal is narrow.
#include "explain/console.h"

#include "llvm/ADT/STLExtras.h"

#include <set>

namespace cuport::explain {
namespace {

constexpr unsigned narrowestForColumns = 72, tabStop = 4;

class Printer {
public:
  Printer(const Explanation &explanation, const Console &console)
      : explanation(explanation), console(console), isStacked(console.width < narrowestForColumns),
        column(isStacked ? console.width - 2 : (console.width - 3) / 2) {
    for (const Listing &listing : explanation.listings)
      for (const Row &row : listing.rows)
        digits =
            std::max(digits, std::to_string(std::max(row.cuda.number, row.port.number)).size());
  }

  void print(const Listing &listing) {
    printColumns(wrap({{"CUDA  " + listing.cudaFile, Colour::Cuda}}, column),
                 wrap({{(listing.isDevice ? "OpenCL C  " : "Host C++  ") + listing.portFile,
                        Colour::OpenCL}},
                      column));
    std::string rule;
    for (unsigned i = 0; i < console.width; i++)
      rule += !isStacked && i == column + 1 ? "┼" : "─";
    console.line({{rule, Colour::Faint}});
    for (const Row &row : listing.rows) {
      if (row.leftOut) {
        std::string text = std::string(digits, ' ') + " ... " + std::to_string(row.leftOut) +
                           (row.leftOut == 1 ? " more line" : " more lines") + " of device code";
        printColumns(wrap({{text, Colour::Faint}}, column), {});
        continue;
      }
      printColumns(cellOf(row.cuda, Colour::Cuda), cellOf(row.port, Colour::OpenCL));
      printNotes(row);
    }
    console.line({});
  }

private:
  /// The line with its number, wrapped. Without colour, a line of carets marks the changes.
  std::vector<Runs> cellOf(const Line &line, Colour colour) const {
    if (!line.number)
      return {};
    Runs runs;
    for (const Piece &piece : line.pieces) {
      Run &run = runs.emplace_back();
      run.colour = !piece.notes.empty()           ? colour
                   : piece.kind == Token::Comment ? Colour::Faint
                                                  : Colour::Plain;
      for (char c : piece.text)
        if (c == '\t')
          run.text.append(tabStop - widthOf(runs) % tabStop, ' ');
        else
          run.text += c;
    }
    std::vector<Runs> cell;
    std::string number = std::to_string(line.number);
    for (const Runs &wrapped : wrap(runs, column - digits - 1)) {
      Runs carets = {{std::string(digits + 1, ' ')}};
      for (const Run &run : wrapped)
        carets.push_back({std::string(widthOf(run.text), run.colour == colour ? '^' : ' ')});
      cell.push_back({{std::string(digits - number.size(), ' ') + number + " ", Colour::Faint}});
      llvm::append_range(cell.back(), wrapped);
      if (!console.hasColour &&
          llvm::any_of(wrapped, [&](const Run &run) { return run.colour == colour; }))
        cell.push_back(carets);
      number.clear();
    }
    return cell;
  }

  void printColumns(std::vector<Runs> left, std::vector<Runs> right) const {
    if (isStacked) {
      for (const auto &[sign, cell] :
           {std::pair(Run{"< ", Colour::Cuda}, &left), {{"> ", Colour::OpenCL}, &right}})
        for (Runs &line : *cell) {
          line.insert(line.begin(), sign);
          console.line(line);
        }
      if (left.empty() && right.empty())
        console.line({});
      return;
    }
    size_t height = std::max({left.size(), right.size(), size_t(1)});
    left.resize(height);
    right.resize(height);
    for (auto [line, other] : llvm::zip(left, right)) {
      line.push_back({std::string(column - widthOf(line), ' ')});
      line.push_back({" │ ", Colour::Faint});
      llvm::append_range(line, other);
      console.line(line);
    }
  }

  /// Names each change at its first mark. The reason is given the first time only.
  void printNotes(const Row &row) {
    std::set<std::pair<std::string, std::string>> inThisRow;
    for (const Line *line : {&row.cuda, &row.port})
      for (const Piece &piece : line->pieces)
        for (unsigned index : piece.notes) {
          const Note &note = explanation.notes[index];
          if (named.insert(index).second && inThisRow.emplace(note.cuda, note.opencl).second)
            console.paragraph({std::string(digits + 1, ' ') + "└ ", Colour::Faint}, describe(note));
        }
  }

  Runs describe(const Note &note) {
    const terms::Term &term = *note.term;
    Runs runs;
    if (note.isKept)
      runs = {{note.cuda, Colour::Cuda}, {" stays"}};
    else if (note.cuda.empty())
      runs = {{note.opencl, Colour::OpenCL}, {" is added"}};
    else if (note.opencl.empty())
      runs = {{note.cuda, Colour::Cuda}, {note.reason.empty() ? " is replaced" : " is removed"}};
    else
      runs = {{note.cuda, Colour::Cuda}, {" → "}, {note.opencl, Colour::OpenCL}};
    if (note.isKept && term.opencl != terms::none)
      runs.insert(runs.end(), {{"; OpenCL has "}, {term.opencl, Colour::OpenCL}});
    else if (!llvm::StringRef(note.cuda).starts_with(term.cuda) && note.opencl != term.cuda)
      runs.push_back({" [" + term.cuda + "]", Colour::Bold});

    std::string reason = !note.reason.empty() ? note.reason : term.meaning;
    if (reason.empty())
      reason = term.entry->text.substr(0, term.entry->text.find(". "));
    if (explained.insert(reason).second)
      runs.push_back({": " + llvm::StringRef(reason).rtrim('.').str()});
    return runs;
  }

  const Explanation &explanation;
  const Console &console;
  const bool isStacked;
  const unsigned column;
  size_t digits = 2;
  std::set<unsigned> named;
  std::set<std::string> explained;
};

} // namespace

void printSideBySide(const Explanation &explanation, const Console &console) {
  Printer printer(explanation, console);
  for (const Listing &listing : explanation.listings)
    printer.print(listing);
  std::string ending = "'cuport terms TERM' says more about any of these.";
  if (!explanation.helpers.empty())
    ending = "The OpenCL also has " + std::to_string(explanation.helpers.size()) +
             " lines of helpers and set-up, which --html shows. " + ending;
  console.paragraph({}, {{ending, Colour::Faint}});
}

} // namespace cuport::explain
