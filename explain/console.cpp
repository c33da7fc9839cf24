// Text for a terminal or a pipe: within a width, and in colour only where that is wanted.
#include "explain/console.h"

#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Unicode.h"

#include <sys/ioctl.h>
#include <unistd.h>

namespace cuport::explain {

using llvm::StringRef;

Console Console::standard() {
  constexpr unsigned narrowest = 24, forPipes = 120;
  auto setting = [](const char *name) { return llvm::sys::Process::GetEnv(name).value_or(""); };
  unsigned width = 0;
  winsize window = {};
  if (StringRef(setting("COLUMNS")).getAsInteger(10, width) || width == 0)
    width =
        ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col ? window.ws_col : forPipes;
  bool hasColour =
      isatty(STDOUT_FILENO) && setting("NO_COLOR").empty() && setting("TERM") != "dumb";
  return {llvm::outs(), std::clamp<unsigned>(width, narrowest, USHRT_MAX), hasColour};
}

void Console::line(const Runs &runs) const {
  constexpr const char *codes[] = {"", "2", "1", "1;32", "1;36", "1;33"};
  std::string text;
  for (const Run &run : runs)
    text += hasColour && run.colour != Colour::Plain && !run.text.empty()
                ? std::string("\033[") + codes[int(run.colour)] + "m" + run.text + "\033[0m"
                : run.text;
  out << StringRef(text).rtrim(' ') << '\n';
}

void Console::paragraph(const Run &lead, const Runs &runs) const {
  Run start = lead;
  for (Runs &wrapped : wrap(runs, width - widthOf(lead.text))) {
    wrapped.insert(wrapped.begin(), start);
    line(wrapped);
    start = {std::string(widthOf(lead.text), ' ')};
  }
}

unsigned widthOf(StringRef text) {
  unsigned width = 0;
  for (size_t size = 0; !text.empty(); text = text.substr(size)) {
    size = llvm::getNumBytesForUTF8(text.front());
    width += std::abs(llvm::sys::unicode::columnWidthUTF8(text.take_front(size)));
  }
  return width;
}

unsigned widthOf(const Runs &runs) {
  unsigned width = 0;
  for (const Run &run : runs)
    width += widthOf(run.text);
  return width;
}

std::vector<Runs> wrap(const Runs &runs, unsigned width) {
  struct Cell {
    StringRef text;
    Colour colour;
  };
  std::vector<Cell> cells;
  for (const Run &run : runs)
    for (StringRef rest = run.text; !rest.empty(); rest = rest.substr(cells.back().text.size()))
      cells.push_back({rest.take_front(llvm::getNumBytesForUTF8(rest.front())), run.colour});

  std::vector<Runs> lines;
  llvm::ArrayRef<Cell> rest = cells;
  do {
    size_t count = 0, lastSpace = 0;
    for (unsigned used = 0; count < rest.size(); count++) {
      if (rest[count].text == " " && used > width / 3)
        lastSpace = count;
      used += widthOf(rest[count].text);
      if (used > width && count > 0)
        break;
    }
    if (count < rest.size() && lastSpace)
      count = lastSpace;
    Runs &line = lines.emplace_back();
    for (const Cell &cell : rest.take_front(count))
      if (!line.empty() && line.back().colour == cell.colour)
        line.back().text += cell.text;
      else
        line.push_back({cell.text.str(), cell.colour});
    rest = rest.drop_front(count).drop_while([](const Cell &cell) { return cell.text == " "; });
  } while (!rest.empty());
  return lines;
}

} // namespace cuport::explain
