// The functions of an OpenCL C source, and which of them a kernel reaches.
#pragma once

#include "signature.h"

#include <set>

namespace cuport::shim {

class Outline {
public:
  /// `source` must outlive it.
  explicit Outline(std::string_view source);

  /// By token. Those outside functions, such as macros, count as reached.
  std::vector<bool> reachedFrom(std::string_view kernel) const;
  /// Whether the kernel may have a way to see what another work-item writes.
  bool communicates(std::string_view kernel) const;
  /// The source with every other kernel emptied, which is quicker to build.
  std::string keepingOnly(std::string_view kernel) const;
  /// `name`, and the functions that call it, directly or not.
  std::set<std::string_view> namesCalling(std::string_view name) const;

  size_t offsetOf(size_t token) const { return tokens[token].data() - source.data(); }
  Edit insertionAfter(size_t token, std::string text) const {
    size_t offset = offsetOf(token) + tokens[token].size();
    return {offset, offset, std::move(text)};
  }

  /// Its tokens, from the name to the closing brace.
  struct Function {
    size_t name, body, end;
    bool isKernel;
  };

  const std::string_view source;
  const Tokens tokens;
  std::vector<Function> functions;
};

} // namespace cuport::shim
