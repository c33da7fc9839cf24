// A translation laid out for a learner: CUDA beside OpenCL, with a note on each change.
#pragma once

#include "explain/text.h"
#include "rewriters/host/translation.h"
#include "rewriters/terms/glossary.h"

namespace cuport::explain {

struct Note {
  const terms::Term *term;
  /// The marked text on each side. One of them may be empty.
  std::string cuda, opencl;
  /// The translator's own, if it gave one.
  std::string reason;
  /// The port keeps the text as it is.
  bool isKept = false;
};

struct Row {
  Line cuda, port;
  /// If not 0, the row stands for this many lines of device code that the host file leaves out.
  unsigned leftOut = 0;
};

/// Part or all of one file, beside what it became.
struct Listing {
  std::string cudaFile, portFile;
  bool isDevice;
  std::vector<Row> rows = {};
};

/// One piece of the plain OpenCL that the shim performs.
struct Step {
  std::string stage, code;
};

struct HostCall {
  host::Call call;
  const terms::Term *term;
  std::string text;
  std::vector<Step> steps;
};

struct Explanation {
  std::string file;
  std::vector<Note> notes;
  std::vector<Listing> listings;
  /// The lines of OpenCL that come from no line of CUDA.
  std::vector<Line> helpers;
  std::vector<HostCall> calls;
  /// What the shim does once: before the first call, before the first launch, and at the end.
  std::vector<Step> opening, building, closing;
};

struct Input {
  /// Of one unit.
  const Translation &translation;
  /// What the port adds to the end of the main file.
  std::string ending;
  /// The text of each of the port's files, by its path.
  const std::map<std::string, std::string> &files;
  std::string encoding;
  const terms::Glossary &glossary;
  /// The folder that the glossary was read from.
  std::string folder;
};

/// All its text is printable UTF-8.
Explanation explain(const Input &input);

/// Its parts, one to a file.
void addDeviceView(const Input &input, Explanation &result);
void addHostView(const Input &input, Explanation &result);
void addHostSteps(const Input &input, Explanation &result);

/// The name of the port's file for the user's file at `path`.
std::string portName(const std::string &path, llvm::StringRef extension);

/// The page of `cuport explain --html`, from the files in `folder`.
std::string pageOf(const Explanation &explanation, const terms::Glossary &glossary,
                   const std::string &folder);

} // namespace cuport::explain
