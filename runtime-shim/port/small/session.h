// The small shim has one device and one queue, and keeps memory in plain OpenCL buffers.
#pragma once

#include "../../src/drivers/hardware.h"

#include <cuport/source.h>

#include <functional>

namespace cuport::shim {

struct Session {
  Session();

  Hardware hardware;
  Owned<cl_context> context;
  Owned<cl_command_queue> queue;
};

/// Runs one call, in turn with other threads'. What it throws is the result, and the last error.
Status inSession(const char *name, const std::function<void(Session &)> &body);

Owned<cl_program> loadOrBuild(Session &session, const Source &source, const std::string &options);

/// A place in a buffer, which it may also lie before or after. `buffer` is null for the host's.
struct Spot {
  cl_mem buffer = nullptr;
  cl_long offset = 0;
  size_t size = 0;
};
Spot spotOf(const void *pointer);

} // namespace cuport::shim
