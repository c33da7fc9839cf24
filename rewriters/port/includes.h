// Has host code include the shim's headers and its launchers, in place of CUDA's headers.
#pragma once

#include "rewriters/port/host_names.h"

namespace cuport::port {

/// Puts the shim's headers first in a source file. `isCuda` says that nvcc included the runtime's.
void includeShim(host::File &source, bool isCuda, const Needs &needs);

/// In a header, puts the shim's headers where CUDA's are.
void redirectRuntimeHeaders(host::File &header, const Needs &needs);

/// Adds `lines` after the last of the file's own includes that lies before the offset `before`.
void includeLaunchers(host::File &source, size_t before, const std::string &lines);

} // namespace cuport::port
