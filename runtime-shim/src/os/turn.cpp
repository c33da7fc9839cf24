#include "turn.h"

#include <chrono>
#include <thread>

void cuport::shim::Turn::wait() const {
  using namespace std::chrono;
  const auto end = steady_clock::now() + seconds(30);
  while (!tryToTake() && steady_clock::now() < end)
    std::this_thread::sleep_for(milliseconds(5));
}

#ifdef _WIN32
#include <windows.h>

namespace cuport::shim {

Turn::Turn(const std::filesystem::path &file, uint32_t number)
    : handle(reinterpret_cast<intptr_t>(CreateFileW(file.c_str(), GENERIC_WRITE, FILE_SHARE_WRITE,
                                                    nullptr, OPEN_ALWAYS, 0, nullptr))),
      number(number) {
  wait();
}

bool Turn::tryToTake() const {
  return LockFile(reinterpret_cast<HANDLE>(handle), number, 0, 1, 0) ||
         GetLastError() != ERROR_LOCK_VIOLATION;
}

Turn::~Turn() {
  UnlockFile(reinterpret_cast<HANDLE>(handle), number, 0, 1, 0);
  CloseHandle(reinterpret_cast<HANDLE>(handle));
}

} // namespace cuport::shim
#else
#include <cerrno>
#include <fcntl.h>
#include <unistd.h>

namespace cuport::shim {
namespace {

int lockByte(intptr_t handle, uint32_t number, short type) {
  struct flock range = {};
  range.l_type = type;
  range.l_start = number;
  range.l_len = 1;
  return fcntl(static_cast<int>(handle), F_OFD_SETLK, &range);
}

} // namespace

Turn::Turn(const std::filesystem::path &file, uint32_t number)
    : handle(open(file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666)), number(number) {
  wait();
}

bool Turn::tryToTake() const { return lockByte(handle, number, F_WRLCK) == 0 || errno != EAGAIN; }

Turn::~Turn() {
  // Closing would not do, if the driver has forked.
  lockByte(handle, number, F_UNLCK);
  close(static_cast<int>(handle));
}

} // namespace cuport::shim
#endif
