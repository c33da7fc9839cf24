// Reads the records of a module image. Each line is a word and its values.
#include "image.h"

#include "../os/call.h"

#include <cuport/image_format.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <utility>

namespace cuport::shim {
namespace {

class ImageReader {
public:
  ImageReader(std::string_view text, const std::string &name)
      : whole(text), rest(text), name(name) {}

  Image read() {
    rest = withoutByteOrderMark(rest);
    if (nextLine() != CUPORT_IMAGE_VERSION)
      fail(cudaErrorInvalidKernelImage,
           name + " was not made by this version of cuport; rebuild this with cuport-nvcc");
    while (!rest.empty()) {
      nextLine();
      std::string_view key = word();
      if (key == "source")
        return readSource(), image;
      if (!key.empty() && !readModuleLine(key) && !(kernel && readKernelLine(key)) &&
          !(variable && readVariableLine(key)))
        refuse();
      expect(word().empty());
    }
    return image;
  }

private:
  [[noreturn]] void refuse() const {
    fail(cudaErrorInvalidKernelImage,
         "line " + std::to_string(lineNumber) + " of the records of " + name + " is damaged");
  }
  void expect(bool holds) const {
    if (!holds)
      refuse();
  }

  static std::string_view takeUntil(std::string_view &text, char end) {
    std::string_view taken = text.substr(0, text.find(end));
    text.remove_prefix(std::min(taken.size() + 1, text.size()));
    return taken;
  }
  std::string_view nextLine() {
    lineNumber++;
    line = takeUntil(rest, '\n');
    return line = line.substr(0, line.find_last_not_of("\r ") + 1);
  }
  std::string_view word() {
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    return takeUntil(line, ' ');
  }
  std::string restOfLine() { return std::string(std::exchange(line, {})); }

  template <class Number> Number parse(std::string_view digits, int base = 10) const {
    Number value = 0;
    auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
    expect(error == std::errc() && end == digits.data() + digits.size());
    return value;
  }
  size_t number() { return parse<size_t>(word()); }

  /// The digest of all that comes before it shows a cut or damaged image.
  void readSource() {
    size_t size = number();
    expect(size < rest.size());
    image.source = rest.substr(0, size);
    rest.remove_prefix(size);
    uint64_t digest = __digestOf(whole.data(), whole.size() - rest.size());
    nextLine();
    expect(word() == "end" && parse<uint64_t>(word(), 16) == digest);
  }

  bool readModuleLine(std::string_view key) {
    if (key == "options") {
      image.options = restOfLine();
    } else if (key == "architecture") {
      image.architecture = parse<unsigned>(word());
    } else if (key == "digest") {
      image.digest = parse<uint64_t>(word(), 16);
    } else if (key == "kernel") {
      variable = nullptr, kernel = &image.kernels.emplace_back();
      kernel->name = word();
      kernel->symbol = word();
      expect(!kernel->name.empty());
    } else if (key == "variable") {
      kernel = nullptr, variable = &image.variables.emplace_back();
      variable->name = word();
      variable->size = number();
      variable->symbol = word();
    } else {
      return false;
    }
    return true;
  }

  Trait traitNamed(std::string_view given) const {
#define CUPORT_TRAIT(name, word)                                                                   \
  if (given == (word))                                                                             \
    return Trait::name;
#include <cuport/kernel_traits.def>
    refuse();
  }

  bool readKernelLine(std::string_view key) {
    if (key == "traits") {
      while (!line.empty())
        kernel->traits.add(traitNamed(word()));
    } else if (key == "form-of") {
      kernel->formOf = word();
      kernel->needsWholeWarps = word() == "whole-warps";
    } else if (key == "threads") {
      kernel->maxThreads = number();
    } else if (key == "blocks") {
      kernel->minBlocks = number();
    } else if (key == "holds-pointer") {
      size_t index = number(), offset = number();
      expect(index < kernel->parameters.size() && offset % sizeof(void *) == 0);
      Parameter &holder = kernel->parameters[index];
      expect(holder.kind == Parameter::Kind::Value && offset < holder.size / 8 * 8);
      holder.heldPointers.push_back(offset);
    } else if (key == "shared-bytes") {
      kernel->sharedBytes = number();
    } else if (key == "private-bytes") {
      kernel->privateBytes = number();
    } else if (key == "lines") {
      for (size_t last = 0; !line.empty();) {
        std::string_view range = word();
        auto first = parse<size_t>(takeUntil(range, '-'));
        expect(first > last);
        kernel->lines.emplace_back(first, last = parse<size_t>(range));
        expect(last >= first);
      }
    } else {
      return readParameter(key);
    }
    return true;
  }

  bool readParameter(std::string_view key) {
    constexpr std::string_view kinds[] = {"value",          "integer", "pointer",   "constant",
                                          "dynamic-shared", "state",   "address-of"};
    Parameter parameter;
    parameter.isRestrict = key == "restrict";
    auto *kind = std::find(std::begin(kinds), std::end(kinds), parameter.isRestrict ? word() : key);
    if (kind == std::end(kinds))
      return false;
    parameter.kind = Parameter::Kind(kind - kinds);
    if (parameter.kind <= Parameter::Kind::Integer) {
      constexpr size_t largest = 1 << 20;
      parameter.size = number();
      parameter.alignment = number();
      expect(parameter.size <= largest && parameter.alignment && parameter.alignment <= largest);
    }
    parameter.name = word();
    parameter.declaration = restOfLine();
    expect(parameter.declaration.size() > parameter.name.size() &&
           parameter.declaration.find(parameter.name) != std::string::npos &&
           (parameter.isHidden() || kernel->parameters.empty() ||
            !kernel->parameters.back().isHidden()));
    kernel->parameters.push_back(std::move(parameter));
    return true;
  }

  bool readVariableLine(std::string_view key) {
    if (key == "managed") {
      variable->isManaged = true;
    } else if (key == "copies-host") {
      variable->copiesHost = true;
    } else if (key == "bytes") {
      std::string_view digits = word();
      for (size_t at = 0; at < digits.size(); at += 2)
        variable->initialBytes += char(parse<unsigned>(digits.substr(at, 2), 16));
    } else if (key == "address") {
      VariableRecord::Address address = {number(), std::string(word()), parse<long long>(word())};
      expect(address.offset < variable->size && variable->size - address.offset >= sizeof(void *));
      variable->addresses.push_back(std::move(address));
    } else {
      return false;
    }
    return true;
  }

  const std::string_view whole;
  std::string_view rest, line;
  size_t lineNumber = 0;
  const std::string &name;
  Image image;
  /// The record that the lines belong to.
  KernelRecord *kernel = nullptr;
  VariableRecord *variable = nullptr;
};

} // namespace

std::string_view withoutByteOrderMark(std::string_view text) {
  return text.substr(text.substr(0, 3) == "\xef\xbb\xbf" ? 3 : 0);
}

bool startsAsImage(std::string_view text) { return text.substr(0, 7) == "cuport-"; }

size_t lengthOfImage(const char *text) {
  // Its lines are the records, the one that gives the size of the source, and one after that.
  auto afterLine = [](const char *at) {
    at += std::strcspn(at, "\n");
    return *at ? at + 1 : at;
  };
  for (const char *line = text; *line; line = afterLine(line))
    if (std::strncmp(line, "source ", 7) == 0) {
      const char *source = afterLine(line);
      return afterLine(source + strnlen(source, std::strtoull(line + 7, nullptr, 10))) - text;
    }
  return std::strlen(text);
}

Image readImage(std::string_view text, const std::string &name) {
  return ImageReader(text, name).read();
}

} // namespace cuport::shim
