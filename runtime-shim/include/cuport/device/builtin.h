// What a row of a table of built-ins means, to the translator and to the host's compiler.
#pragma once

#include <vector_types.h>

#ifdef __CUDA__

#define CUPORT_ANNOTATED(pattern, effect)                                                          \
  __device__ __attribute__((__annotate__("opencl:" pattern), __annotate__("effect:" effect)))
#define CUPORT_EXITS __attribute__((__annotate__("exits")))
#define CUPORT_NO_PORT(wayOut) __device__ __attribute__((__annotate__("unsupported:" wayOut)))

#else

// Device code may be left in a file that the host compiles. It never runs there, so a weak
// declaration is enough for it to compile and link.
#ifdef _MSC_VER
#define CUPORT_WEAK
#else
#define CUPORT_WEAK __attribute__((__weak__))
#endif
#define CUPORT_ANNOTATED(pattern, effect) CUPORT_WEAK
#define CUPORT_EXITS
#define CUPORT_NO_PORT(wayOut) CUPORT_WEAK

#endif

#define CUPORT_OPENCL(pattern, effect) CUPORT_ANNOTATED(pattern, #effect)

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CUPORT_BUILTIN(result, name, parameters, pattern, effect)                                  \
  CUPORT_ANNOTATED(pattern, #effect) result name parameters;
// __name, which becomes the helper cuport_name.
#define CUPORT_HELPER(result, name, parameters)                                                    \
  CUPORT_BUILTIN(result, __##name, parameters, "cuport_" #name, none)
#define CUPORT_UNSUPPORTED(result, name, parameters, wayOut)                                       \
  CUPORT_NO_PORT(wayOut) result name parameters;
// NOLINTEND(bugprone-macro-parentheses)

// The pattern of a function that --use_fast_math replaces with its intrinsic.
#ifdef CUPORT_FAST_MATH
#define CUPORT_FAST(precise, fast) fast
#else
#define CUPORT_FAST(precise, fast) precise
#endif
