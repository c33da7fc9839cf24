// How launchers tell apart the instances of a template, and the structs that are in no shared
// header.
#pragma once

#include "port.h"

namespace cuport {

/// Each instance is an overload that holds only for its own template arguments.
template <long long> struct Number {};
template <class...> struct Arguments {};
template <class Given, class Own>
using IfSame = std::enable_if_t<std::is_same<Given, Own>::value, int>;

constexpr bool isInWord(char c) {
  return c == '_' || (c >= '0' && c <= '9') || ((c | 32) >= 'a' && (c | 32) <= 'z');
}

/// Of the word that `text` starts with.
constexpr uint64_t digestOf(const char *text) {
  uint64_t digest = 0;
  while (isInWord(*text))
    digest = digest * 131 + uint64_t(*text++);
  return digest;
}

/// A launcher is declared before the host's types are, so it can only know them by their names.
template <class H> constexpr bool hasName(uint64_t digest) {
#ifdef _MSC_VER
  const char *text = __FUNCSIG__;
#else
  const char *text = __PRETTY_FUNCTION__;
#endif
  for (; *text; text++)
    if (!isInWord(text[0]) && digestOf(text + 1) == digest)
      return true;
  return false;
}

/// With an empty name, it stands for any struct of its size.
template <size_t Bytes, size_t Alignment, uint64_t Name> struct Named : Object<Bytes, Alignment> {};
template <size_t Bytes, size_t Alignment, uint64_t Name, class H>
struct IsAlike<Named<Bytes, Alignment, Name>, H>
    : std::integral_constant<bool,
                             IsAlike<Object<Bytes, Alignment>, H>::value && hasName<H>(Name)> {};

} // namespace cuport
