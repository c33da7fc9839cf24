// Fails the build if host code changes something of which the kernels have a copy. The file that
// uses these defines CUPORT_ADVICE, which says what to do then.
#pragma once

#include <stddef.h>
#include <type_traits>

#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Winvalid-offsetof"
#pragma GCC diagnostic ignored "-Wfloat-equal"
#endif

constexpr bool __cuportIsSameText(const char *__a, const char *__b) {
  for (;; __a++, __b++) {
    while (*__a == ' ')
      __a++;
    while (*__b == ' ')
      __b++;
    if (*__a != *__b || !*__a)
      return *__a == *__b;
  }
}

#define CUPORT_QUOTED(...) #__VA_ARGS__
#define CUPORT_EXPANDED(...) CUPORT_QUOTED(__VA_ARGS__)
#define CUPORT_SAME(name, ...) static_assert(__VA_ARGS__, name " has changed, but " CUPORT_ADVICE)

#define CUPORT_MACRO(use, ...)                                                                     \
  CUPORT_SAME(#use, __cuportIsSameText(CUPORT_EXPANDED(use), CUPORT_EXPANDED(__VA_ARGS__)))
#define CUPORT_VALUE(name, ...)                                                                    \
  CUPORT_SAME(#name, (name) == static_cast<decltype(name)>(__VA_ARGS__))
#define CUPORT_TYPE(name, ...) CUPORT_SAME(#name, std::is_same<name, __VA_ARGS__>::value)
#define CUPORT_SIZE(type, bytes) CUPORT_SAME(#type, sizeof(type) == (bytes))
#define CUPORT_ELEMENTS(variable, kind, bytes)                                                     \
  CUPORT_SAME("the type of " #variable,                                                            \
              std::is_##kind<std::remove_all_extents_t<decltype(variable)>>::value &&              \
                  sizeof(std::remove_all_extents_t<decltype(variable)>) == (bytes))
#define CUPORT_FIELD(type, field, offset, ...)                                                     \
  CUPORT_SAME(#type "::" #field, offsetof(type, field) == (offset) &&                              \
                                     std::is_same<decltype(type::field), __VA_ARGS__>::value)
