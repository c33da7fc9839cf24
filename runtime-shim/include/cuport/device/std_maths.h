// Puts the device's maths functions in namespace std, beside the host's.
#pragma once

// <cmath> then leaves its own constexpr overloads to the host, so std::sqrt is the built-in.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++17-extensions"
namespace std {
using ::abs, ::acos, ::acosf, ::acosh, ::acoshf, ::asin, ::asinf, ::asinh, ::asinhf, ::atan,
    ::atan2, ::atan2f, ::atanf, ::atanh, ::atanhf, ::cbrt, ::cbrtf, ::ceil, ::ceilf, ::copysign,
    ::copysignf, ::cos, ::cosf, ::cosh, ::coshf, ::erf, ::erfc, ::erfcf, ::erff, ::exp, ::exp2,
    ::exp2f, ::expf, ::expm1, ::expm1f, ::fabs, ::fabsf, ::fdim, ::fdimf, ::floor, ::floorf, ::fma,
    ::fmaf, ::fmax, ::fmaxf, ::fmin, ::fminf, ::fmod, ::fmodf, ::frexp, ::frexpf, ::hypot, ::hypotf,
    ::ilogb, ::ilogbf, ::isfinite, ::isinf, ::isnan, ::isnormal, ::labs, ::ldexp, ::ldexpf,
    ::lgamma, ::lgammaf, ::llabs, ::llrint, ::llrintf, ::llround, ::llroundf, ::log, ::log10,
    ::log10f, ::log1p, ::log1pf, ::log2, ::log2f, ::logb, ::logbf, ::logf, ::lrint, ::lrintf,
    ::lround, ::lroundf, ::modf, ::modff, ::nan, ::nanf, ::nearbyint, ::nearbyintf, ::nextafter,
    ::nextafterf, ::pow, ::powf, ::remainder, ::remainderf, ::remquo, ::remquof, ::rint, ::rintf,
    ::round, ::roundf, ::scalbln, ::scalblnf, ::scalbn, ::scalbnf, ::signbit, ::sin, ::sinf, ::sinh,
    ::sinhf, ::sqrt, ::sqrtf, ::tan, ::tanf, ::tanh, ::tanhf, ::tgamma, ::tgammaf, ::trunc,
    ::truncf;
} // namespace std
#pragma clang diagnostic pop
