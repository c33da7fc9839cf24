// The events behind handles.
#pragma once

#include "../../queues/event.h"

namespace cuport::shim {

std::shared_ptr<Event> eventOf(cudaEvent_t handle);

} // namespace cuport::shim
