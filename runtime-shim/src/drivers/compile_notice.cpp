#include "compile_notice.h"

#include "../os/program.h"

#include <optional>
#include <system_error>

namespace cuport::shim {
namespace {

constexpr std::chrono::seconds patience(2);

/// Shared by two callbacks, which a driver may call in either order and on any thread.
struct WatchedLaunch {
  WatchedLaunch(const Hardware &hardware, std::string subject)
      : hardware(hardware), subject(std::move(subject)) {}

  const Hardware &hardware;
  const std::string subject;
  std::mutex mutex;
  bool hasStarted = false;
  std::optional<CompileNotice> notice;
};

template <cl_int status> void CL_CALLBACK onStatus(cl_event, cl_int, void *given) {
  std::unique_ptr<std::shared_ptr<WatchedLaunch>> held(
      static_cast<std::shared_ptr<WatchedLaunch> *>(given));
  WatchedLaunch &launch = **held;
  std::lock_guard<std::mutex> guard(launch.mutex);
  launch.hasStarted |= status == CL_RUNNING;
  if (launch.hasStarted)
    launch.notice.reset();
  else
    launch.notice.emplace(launch.hardware, launch.subject);
}

template <cl_int status> bool follow(cl_event event, const std::shared_ptr<WatchedLaunch> &launch) {
  auto *held = new std::shared_ptr<WatchedLaunch>(launch);
  bool isSet = CL_TRY(clSetEventCallback, event, status, onStatus<status>, held) == CL_SUCCESS;
  if (!isSet)
    delete held;
  return isSet;
}

} // namespace

CompileNotice::CompileNotice(const Hardware &hardware, const std::string &subject) {
  if (!errorsGoToTerminal())
    return;
  try {
    timer = std::thread([this, line = "waiting for " + hardware.name + " to compile " + subject] {
      std::unique_lock<std::mutex> held(mutex);
      if (!ended.wait_for(held, patience, [this] { return hasEnded; }))
        warn(line);
    });
  } catch (const std::system_error &) { // NOLINT(bugprone-empty-catch): only the line is lost
  }
}

CompileNotice::~CompileNotice() {
  if (!timer.joinable())
    return;
  {
    std::lock_guard<std::mutex> held(mutex);
    hasEnded = true;
  }
  ended.notify_one();
  timer.join();
}

void noticeCompileAtLaunch(const Hardware &hardware, const std::string &subject, cl_event launch) {
  if (!errorsGoToTerminal())
    return;
  auto watched = std::make_shared<WatchedLaunch>(hardware, subject);
  if (follow<CL_RUNNING>(launch, watched))
    follow<CL_SUBMITTED>(launch, watched);
}

} // namespace cuport::shim
