// Takes definitions out of the host's files, and writes the headers that both sides include.
#pragma once

#include "rewriters/port/sharing.h"

namespace cuport::port {

void moveDefinitions(const Sharing &sharing, host::Files &files, const Placer &place,
                     Folder &folder);

} // namespace cuport::port
