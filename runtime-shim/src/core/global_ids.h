// Intel's CPU runtime vectorises a kernel better when it reads `get_global_id` directly.
#pragma once

#include <string>

namespace cuport::shim {

/// Returns `source` with that call for each `group * size + local`. Every line keeps its number.
std::string withGlobalIds(std::string_view source);

} // namespace cuport::shim
