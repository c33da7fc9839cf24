// Wraps the routines of NVIDIA's libraries, on either side. cuport writes a line that uses these
// macros for each routine that the program links.
#pragma once

#include "recorder.h"

namespace cuport {
namespace recorder {

/// On x86-64, six integers and eight floats travel in registers and the rest on the stack, where
/// this struct goes too. So one signature passes on the arguments of any routine.
struct StackWords {
  uint64_t words[protocol::mostRoutineArguments - 6];
};
#define CUPORT_ARGUMENTS(Word, Float, Stack)                                                       \
  Word w0, Word w1, Word w2, Word w3, Word w4, Word w5, Float f0, Float f1, Float f2, Float f3,    \
      Float f4, Float f5, Float f6, Float f7, Stack stack

/// Likewise the registers that hold a result; the second is for a complex double.
struct AnyResult {
  uint64_t word;
  double number;
};
struct ComplexResult {
  double real, imaginary;
};

/// The captures under way. Waiting for the device would break them.
inline int &captures() {
  static int count = 0;
  return count;
}

enum class Role { Work, Bookkeeping, BeginsCapture, EndsCapture };

/// A routine that does work counts as one launch. What any routine launches or allocates for itself
/// is left out, since the two sides do that differently.
template <class Call>
auto callRoutine(const char *name, Role role, const void *site, const uint64_t (&registers)[6],
                 const StackWords &stack, Call call) -> decltype(call()) {
  if (isInLibrary())
    return call();
  Turn turn;
  const void *arguments[protocol::mostRoutineArguments];
  for (size_t i = 0; i < protocol::mostRoutineArguments; i++)
    arguments[i] = i < 6 ? &registers[i] : &stack.words[i - 6];
  bool isRecorded = role == Role::Work && captures() == 0 && waitForDevice();
  uint64_t start = isRecorded ? beginLaunch(Kind::Calling, name, arguments, callAddress(site)) : 0;

  isInLibrary() = role == Role::Work || role == Role::Bookkeeping;
  auto result = call();
  isInLibrary() = false;
  int status = 0;
  memcpy(&status, &result, sizeof status);
  captures() +=
      (role == Role::BeginsCapture && status == 0) - (role == Role::EndsCapture && captures() > 0);
  if (isRecorded)
    endLaunch(start);
  return result;
}

} // namespace recorder
} // namespace cuport

#define CUPORT_WRAP_ROUTINE(Result, symbol, name, role)                                            \
  using namespace cuport::recorder;                                                                \
  extern "C" Result __real_##symbol(CUPORT_ARGUMENTS(uint64_t, double, StackWords));               \
  extern "C" Result __wrap_##symbol(CUPORT_ARGUMENTS(uint64_t, double, StackWords)) {              \
    return callRoutine(name, Role::role, __builtin_return_address(0), {w0, w1, w2, w3, w4, w5},    \
                       stack, [&] { return __real_##symbol(CUPORT_ARGUMENTS(, , )); });            \
  }
