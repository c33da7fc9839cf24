// Hands each conversion to the host's printf, with its argument in the type that it expects.
#include "format.h"

#include <cstdio>
#include <cstring>

namespace cuport::shim {
namespace {

template <class T> std::string convert(const std::string &conversion, T value) {
  int length = std::snprintf(nullptr, 0, conversion.c_str(), value);
  std::string text(length > 0 ? length : 0, '\0');
  std::snprintf(text.data(), text.size() + 1, conversion.c_str(), value);
  return text;
}

} // namespace

std::string formatPrintf(const std::string &format, const uint64_t *words, size_t count,
                         const std::function<std::string(uint64_t)> &textOf) {
  std::string text;
  const uint64_t *end = words + count;
  for (const char *at = format.c_str(); *at;) {
    if (*at != '%' || at[1] == '%') {
      text += *at;
      at += *at == '%' ? 2 : 1;
      continue;
    }
    const char *start = at++;
    auto take = [&](const char *characters) {
      const char *from = at;
      at += std::strspn(at, characters);
      return std::string(from, at);
    };
    auto takeNumber = [&] {
      if (*at != '*' || words == end)
        return take("0123456789");
      at++;
      return std::to_string(int(*words++));
    };
    std::string conversion = "%" + take("-+ #0");
    conversion += takeNumber();
    if (*at == '.') {
      at++;
      if (std::string precision = takeNumber(); precision[0] != '-')
        conversion += "." + precision;
    }
    std::string size = take("hlLjzt");
    char type = *at;
    if (!type || !std::strchr("cdiouxXpseEfFgGaA", type) || words == end) {
      text.append(start, at);
      continue;
    }
    at++;

    uint64_t word = *words++;
    if (type == 's') {
      text += convert(conversion + type, textOf(word).c_str());
    } else if (type == 'p') {
      text += convert(conversion + type, reinterpret_cast<void *>(word));
    } else if (std::strchr("eEfFgGaA", type)) {
      double value;
      std::memcpy(&value, &word, sizeof value);
      text += convert(conversion + type, value);
    } else if (type == 'c' || size.empty()) {
      text += convert(conversion + type, int(word));
    } else if (size[0] == 'h') {
      text += convert(conversion + (size == "h" ? "h" : "hh") + type, int(word));
    } else {
      text += convert(conversion + "ll" + type, static_cast<long long>(word));
    }
  }
  return text;
}

} // namespace cuport::shim
