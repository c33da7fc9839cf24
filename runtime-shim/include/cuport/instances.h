// Lets the launchers of a template's instances share its name: each is an overload that holds only
// for its own template arguments.
#pragma once

#include <type_traits>

namespace cuport {

template <long long> struct Number {};
template <class...> struct Arguments {};
template <class Given, class Own>
using IfSame = std::enable_if_t<std::is_same<Given, Own>::value, int>;

} // namespace cuport
