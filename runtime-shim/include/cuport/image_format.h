// What the writer and the reader of module images share.
#pragma once

#include <stddef.h>
#include <stdint.h>

/// The first line of an image.
#define CUPORT_IMAGE_VERSION "cuport-module 1"

namespace cuport {

/// FNV-1a.
inline uint64_t __digestOf(const char *__text, size_t __size) {
  uint64_t __digest = 14695981039346656037u;
  for (size_t __at = 0; __at < __size; __at++)
    __digest = (__digest ^ uint8_t(__text[__at])) * 1099511628211u;
  return __digest;
}

} // namespace cuport
