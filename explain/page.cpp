// Makes one page from the files in page/, with the explanation and the glossary as its data.
#include "explain/explanation.h"
#include "rewriters/terms/table.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

namespace cuport::explain {
namespace {

using llvm::json::Array;
using llvm::json::Object;
using llvm::json::Value;

template <class Range, class Convert> Array arrayOf(const Range &range, Convert convert) {
  Array array;
  for (const auto &element : range)
    array.push_back(convert(element));
  return array;
}

Value lineData(const Line &line) {
  if (!line.number)
    return nullptr;
  auto pieceData = [](const Piece &piece) {
    return Array{piece.text, int(piece.kind), Array(piece.notes)};
  };
  return Object{{"number", line.number}, {"pieces", arrayOf(line.pieces, pieceData)}};
}

Value listingData(const Listing &listing) {
  auto rowData = [](const Row &row) {
    return Object{
        {"cuda", lineData(row.cuda)}, {"port", lineData(row.port)}, {"leftOut", row.leftOut}};
  };
  return Object{{"cudaFile", listing.cudaFile},
                {"portFile", listing.portFile},
                {"isDevice", listing.isDevice},
                {"rows", arrayOf(listing.rows, rowData)}};
}

Value noteData(const Note &note) {
  return Object{{"term", note.term->cuda},
                {"cuda", note.cuda},
                {"opencl", note.opencl},
                {"reason", note.reason},
                {"isKept", note.isKept}};
}

Value stepData(const Step &step) { return Object{{"stage", step.stage}, {"code", step.code}}; }

Value callData(const HostCall &one) {
  const host::Call &call = one.call;
  return Object{{"file", printable(llvm::sys::path::filename(call.location.file))},
                {"line", call.location.line},
                {"name", call.name},
                {"text", one.text},
                {"term", one.term->cuda},
                {"isLaunch", !call.configuration.empty()},
                {"grid", Array(call.grid)},
                {"block", Array(call.block)},
                {"steps", arrayOf(one.steps, stepData)}};
}

Value entryData(const terms::Entry &entry) {
  return Object{{"section", entry.section},
                {"cuda", entry.cuda},
                {"also", Array(entry.also)},
                {"text", entry.text},
                {"trap", entry.trap},
                {"example", Object{{"place", entry.example.place},
                                   {"cuda", entry.example.cuda},
                                   {"opencl", entry.example.opencl}}}};
}

Value termData(const terms::Term &term) {
  return Array{term.cuda, term.opencl, term.hip, term.entry->cuda, term.meaning};
}

/// JSON with no `<`, so that nothing in it can end its script element.
std::string embedded(const Value &data) {
  std::string json, safe;
  llvm::raw_string_ostream(json) << data;
  for (char c : json)
    if (c == '<')
      safe += "\\u003c";
    else
      safe += c;
  return safe;
}

} // namespace

std::string pageOf(const Explanation &explanation, const terms::Glossary &glossary,
                   const std::string &folder) {
  std::string data = embedded(Object{
      {"file", explanation.file},
      {"notes", arrayOf(explanation.notes, noteData)},
      {"listings", arrayOf(explanation.listings, listingData)},
      {"helpers", arrayOf(explanation.helpers, lineData)},
      {"calls", arrayOf(explanation.calls, callData)},
      {"opening", arrayOf(explanation.opening, stepData)},
      {"building", arrayOf(explanation.building, stepData)},
      {"closing", arrayOf(explanation.closing, stepData)},
      {"entries", arrayOf(glossary.entries, entryData)},
      {"terms", arrayOf(llvm::make_second_range(glossary.terms), termData)},
  });

  // In page.html, {{data}} stands for the data, and any other {{name}} for that file.
  std::string skeleton = terms::readInstalled(folder + "/page.html"), page;
  llvm::StringRef rest = skeleton;
  while (rest.contains("{{")) {
    auto [before, slot] = rest.split("{{");
    auto [name, after] = slot.split("}}");
    page.append(before).append(name == "data" ? data : terms::readInstalled(folder + "/" + name));
    rest = after;
  }
  return page + rest.str();
}

} // namespace cuport::explain
