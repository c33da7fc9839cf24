// Tells whether two sources are the same program.
#pragma once

#include "verify/trace.h"

namespace cuport::verify {

/// The hash of the tokens of C++ `source`, so comments, spacing and line ends do not change it.
Hash hashOfTokens(const std::string &source);

} // namespace cuport::verify
