// One compilation for NVRTC: text and options in, a module image or a log out.
#pragma once

#include <nvrtc.h>

#include <map>
#include <string>
#include <vector>

namespace cuport::nvrtc {

struct Input {
  std::string name, source;
  /// By the name that includes each.
  std::map<std::string, std::string> headers;
  std::vector<std::string> nameExpressions, options;
};

struct Output {
  std::string image, log;
  /// One for each name expression.
  std::vector<std::string> loweredNames;
  /// It was asked for by a `compute_` architecture, for which NVRTC makes no cubin.
  bool isVirtual = false;
};

nvrtcResult compile(const Input &input, Output &output);

} // namespace cuport::nvrtc
