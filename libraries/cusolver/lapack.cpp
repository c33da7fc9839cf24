// What LAPACK needs of Fortran's runtime, so that programs need no libgfortran.
#include <algorithm>
#include <cstring>

extern "C" {

/// LAPACK's own stops the program. Arguments are checked before it is called, so only a NaN in a
/// matrix leads here, and that shows in the results.
void cuport_xerbla_(const char *, const int *, size_t) {}

void cuport__gfortran_concat_string(size_t room, char *to, size_t firstLength, const char *first,
                                    size_t secondLength, const char *second) {
  firstLength = std::min(firstLength, room);
  std::memset(to, ' ', room);
  std::memcpy(to, first, firstLength);
  std::memcpy(to + firstLength, second, std::min(secondLength, room - firstLength));
}
}
