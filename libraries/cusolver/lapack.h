// The LAPACK routines that cuSOLVER runs. private_lapack.cmake reads the list from here.
#pragma once

#include "numbers.h"

#include <algorithm>
#include <vector>

namespace cuport::solver {

namespace lapack {

using Routine = void();

template <class T> constexpr Routine *pick(Routine *s, Routine *d, Routine *c, Routine *z) {
  bool isSingle = std::is_same_v<RealOf<T>, float>;
  return isComplex<T> ? (isSingle ? c : z) : (isSingle ? s : d);
}

// Each row has a routine's name for real types, which is its name here, and for complex ones.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define CUPORT_LAPACK(real, complex)                                                               \
  extern "C" Routine cuport_s##real##_, cuport_d##real##_, cuport_c##complex##_,                   \
      cuport_z##complex##_;                                                                        \
  template <class T>                                                                               \
  constexpr Routine *real =                                                                        \
      pick<T>(cuport_s##real##_, cuport_d##real##_, cuport_c##complex##_, cuport_z##complex##_);
// NOLINTEND(bugprone-macro-parentheses)
CUPORT_LAPACK(getrf, getrf)
CUPORT_LAPACK(getrs, getrs)
CUPORT_LAPACK(potrf, potrf)
CUPORT_LAPACK(potrs, potrs)
CUPORT_LAPACK(potri, potri)
CUPORT_LAPACK(trtri, trtri)
CUPORT_LAPACK(geqrf, geqrf)
CUPORT_LAPACK(orgqr, ungqr)
CUPORT_LAPACK(ormqr, unmqr)
CUPORT_LAPACK(gesdd, gesdd)
CUPORT_LAPACK(syevd, heevd)
CUPORT_LAPACK(sygvd, hegvd)
#undef CUPORT_LAPACK

template <class T> const T *byAddress(const T &value) { return &value; }
template <class T> T *byAddress(T *pointer) { return pointer; }

/// Calls a routine as Fortran does, and returns its last argument, INFO. The length of each
/// character argument follows that; no routine here has more than three.
template <class... Arguments> int call(Routine *routine, const Arguments &...arguments) {
  using Signature = void(decltype(byAddress(arguments))..., int *, size_t, size_t, size_t);
  int info = 0;
  reinterpret_cast<Signature *>(routine)(byAddress(arguments)..., &info, 1, 1, 1);
  return info;
}

/// Runs `routine(work, size)` twice: to ask how much room it wants, and with that room.
template <class T, class Run> int withWork(Run routine) {
  T wanted = 0;
  routine(&wanted, -1);
  // A float may have rounded the size down.
  std::vector<T> work(size_t(double(std::real(wanted)) * 1.001) + 1);
  return routine(work.data(), int(work.size()));
}

} // namespace lapack
} // namespace cuport::solver
