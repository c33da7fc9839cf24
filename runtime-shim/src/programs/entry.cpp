// The record's own words mark the place, so a person may break the lines and add comments freely.
#include "entry.h"

#include "../memory/service.h"

#include <algorithm>
#include <cctype>

namespace cuport::shim {
namespace {

/// Takes `wanted` from the front of `text`, whatever spaces and comments lie between.
bool consume(std::string_view &text, std::string_view wanted) {
  auto skipThrough = [&](std::string_view end) {
    text.remove_prefix(std::min(text.find(end, 2), text.size() - end.size()) + end.size());
  };
  for (char next : wanted) {
    if (next == ' ')
      continue;
    while (!text.empty() && text[0] != next) {
      if (text.substr(0, 2) == "//")
        skipThrough("\n");
      else if (text.substr(0, 2) == "/*")
        skipThrough("*/");
      else if (std::isspace(static_cast<unsigned char>(text[0])))
        text.remove_prefix(1);
      else
        return false;
    }
    if (text.empty())
      return false;
    text.remove_prefix(1);
  }
  return true;
}

std::string parameterList(const KernelRecord &kernel) {
  std::string list;
  for (const Parameter &parameter : kernel.parameters)
    list.append(list.empty() ? "" : ", ").append(parameter.declaration);
  return list.empty() ? "void" : list;
}

/// A parameter as the driver gets it, and the value that the user's parameter takes from that.
struct StandIn {
  std::string declaration, value;
};

StandIn standIn(const Parameter &parameter, size_t index, Passing passing,
                const Assumptions &assumed) {
  const std::string name = "cuport_argument_" + std::to_string(index);
  const std::string &given = parameter.declaration;
  const std::string type = given.substr(0, given.size() - parameter.name.size());
  const std::string promise = assumed.pointersAreSeparate ? "restrict " : "";
  if (auto known = assumed.integers.find(index); known != assumed.integers.end())
    return {type + name, std::to_string(known->second) + "UL"};
  switch (passing) {
  case Passing::Address:
    return {"ulong " + name, "(__global void *)" + name};
  case Passing::RawPointer:
    // A cast through an integer would hide where the pointer came from.
    return {std::string(rawPointerType) + "restrict " + name,
            "__builtin_astype(" + name + ", __global void *)"};
  case Passing::Local:
    // Aligned as in CUDA, so that neighbouring loads can become one.
    return {"__local uint4 *" + name,
            "(__local void *)" + (assumed.declaredSharedBytes ? "cuport_dynamic_shared" : name)};
  case Passing::BufferAndOffset:
    return {"__global char *" + promise + name + ", long " + name + "_offset",
            "(__global void *)(" + name + " + " + name + "_offset)"};
  case Passing::ValueInBuffer:
    // Told that all of it is there, LLVM reads it in place, and no work-item makes a copy.
    return {"__global const " + type + name + "[restrict static 1]", "*" + name};
  case Passing::ValueAndBuffers: {
    StandIn whole = {type + name, name};
    for (size_t offset : parameter.heldPointers) {
      std::string buffer = name + "_at_" + std::to_string(offset);
      whole.declaration.append(", __global char *" + buffer).append(", long " + buffer + "_offset");
      whole.value.append("; ((ulong *)&" + parameter.name + ")[" + std::to_string(offset / 8))
          .append("] = (ulong)" + buffer)
          .append(" + " + buffer + "_offset");
    }
    return whole;
  }
  case Passing::Svm:
  case Passing::Buffer:
    if (!parameter.isRestrict)
      return {std::string(given).insert(given.rfind(parameter.name), promise), ""};
    break;
  case Passing::Value:
    break;
  }
  return {given, ""};
}

/// From the kernel's name to the first statements of its body.
std::string entryFor(const KernelRecord &kernel, const std::vector<Passing> &passing,
                     const Assumptions &assumed) {
  std::string list, opening;
  if (assumed.declaredSharedBytes)
    opening = " __local uint4 cuport_dynamic_shared[" +
              std::to_string(assumed.declaredSharedBytes / 16) + "];";
  for (size_t i = 0; i < passing.size(); i++) {
    StandIn stand = standIn(kernel.parameters[i], i, passing[i], assumed);
    list.append(i ? ", " : "").append(stand.declaration);
    if (!stand.value.empty())
      opening.append(" ")
          .append(kernel.parameters[i].declaration)
          .append(" = " + stand.value + ";");
  }
  std::string attribute;
  if (assumed.block) {
    auto [x, y, z] = *assumed.block;
    attribute = "__attribute__((reqd_work_group_size(" + std::to_string(x) + ", " +
                std::to_string(y) + ", " + std::to_string(z) + "))) ";
  }
  return attribute + kernel.name + "(" + (list.empty() ? "void" : list) + ") {" + opening +
         assumed.opening;
}

} // namespace

std::string signatureOf(const KernelRecord &kernel) {
  return "__kernel void " + kernel.name + "(" + parameterList(kernel) + ")";
}

bool rewriteEntry(std::string &source, const KernelRecord &kernel,
                  const std::vector<Passing> &passing, const Assumptions &assumed) {
  const std::string head = "(" + parameterList(kernel) + "){";
  const std::string entry = entryFor(kernel, passing, assumed);
  bool isFound = false;
  // It may have a definition in each branch of an `#if`.
  for (size_t at = 1; (at = source.find(kernel.name, at)) != std::string::npos; at++) {
    std::string_view after = std::string_view(source).substr(at + kernel.name.size());
    if (!std::isspace(static_cast<unsigned char>(source[at - 1])) || !consume(after, head))
      continue;
    size_t end = source.size() - after.size();
    size_t breaks = std::count(source.data() + at, source.data() + end, '\n');
    source.replace(at, end - at, entry + std::string(breaks, '\n'));
    at += entry.size();
    isFound = true;
  }
  return isFound;
}

} // namespace cuport::shim
