// What a statement of inline PTX is to the passes.
#pragma once

#include "rewriters/ir/ir.h"
#include "rewriters/ptx/helper.h"

namespace cuport::ptx {

/// The role of its weightiest instruction: one that meets other threads, else one that sees their
/// stores, else a fence or a clock.
ir::Builtin::Role roleOf(const Assembly &assembly);

} // namespace cuport::ptx
