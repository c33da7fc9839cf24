// Puts the views together, and makes their text safe to show.
#include "explain/explanation.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace cuport::explain {

std::string portName(const std::string &path, llvm::StringRef extension) {
  return (llvm::sys::path::stem(path) + extension).str();
}

Explanation explain(const Input &input) {
  Explanation result;
  result.file = printable(llvm::sys::path::filename(input.translation.units.front().path));
  addDeviceView(input, result);
  addHostView(input, result);
  addHostSteps(input, result);

  auto decode = [&](std::string &text) {
    if (!llvm::all_of(text, llvm::isPrint))
      text = printable(text, input.encoding);
  };
  auto decodeLine = [&](Line &line) {
    for (Piece &piece : line.pieces)
      decode(piece.text);
  };
  for (Listing &listing : result.listings) {
    listing.cudaFile = printable(listing.cudaFile);
    listing.portFile = printable(listing.portFile);
    for (Row &row : listing.rows) {
      decodeLine(row.cuda);
      decodeLine(row.port);
    }
  }
  llvm::for_each(result.helpers, decodeLine);
  for (Note &note : result.notes)
    for (std::string *text : {&note.cuda, &note.opencl, &note.reason})
      decode(*text);
  for (HostCall &call : result.calls) {
    decode(call.text);
    decode(call.call.name);
    for (Step &step : call.steps)
      decode(step.code);
  }
  return result;
}

} // namespace cuport::explain
