#include "error.h"

#include "process.h"

#include <cstdio>
#include <mutex>
#include <set>

namespace cuport::shim {

void fail(cudaError_t code, std::string reason) { throw Error{code, std::move(reason)}; }

void warn(const std::string &message) {
  constexpr size_t mostMessages = 100;
  struct Said : std::set<std::string>, std::mutex {};
  auto &said = immortal<Said>();
  std::lock_guard<std::mutex> held(said);
  if (said.size() < mostMessages && said.insert(message).second)
    std::fprintf(stderr, "cuport: %s\n", message.c_str());
}

bool tracing() {
  static const bool wanted = !setting("CUPORT_TRACE").empty() && setting("CUPORT_TRACE") != "0";
  return wanted;
}

ErrorText textOf(cudaError_t error) {
  switch (error) {
#define CUPORT_ERROR(name, code, text)                                                             \
  case name:                                                                                       \
    return {#name, text};
#include <cuport/api/errors.def>
#undef CUPORT_ERROR
  }
  return {"unrecognized error code", "unrecognized error code"};
}

cudaError_t &lastError() {
  thread_local cudaError_t error = cudaSuccess;
  return error;
}

cudaError_t catchErrors(void (*body)(void *), void *context) {
  try {
    body(context);
    return cudaSuccess;
  } catch (const Error &error) {
    if (!error.reason.empty())
      warn(error.reason);
    return error.code;
  } catch (const std::bad_alloc &) {
    return cudaErrorMemoryAllocation;
  } catch (const std::exception &error) {
    warn(error.what());
    return cudaErrorOperatingSystem;
  }
}

} // namespace cuport::shim
