// Everything that device code may use without an #include.
#pragma once

// Clang lets only a system header overload the C++ library's constexpr functions for the device.
#pragma GCC system_header

// The C++ library's headers must see the device's overloads, so the order matters.
#include <cuport/device/runtime.h>

#include <cuport/device/maths.h>

#include <cuport/device/intrinsics.h>
#include <cuport/device/ordered_atomics.h>

// Clang's wrapper of this header builds the device's new and delete on malloc and free.
#include <new>
