// `asm` statements.
#include "rewriters/lower/body.h"

namespace cuport::lower {

void Body::inlinePtx(const clang::GCCAsmStmt & /*stmt*/, ir::Block & /*out*/) {
  context.unsupported("inline PTX", "use the intrinsic that does the same");
}

} // namespace cuport::lower
