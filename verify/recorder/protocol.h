// What the recorder inside a program and `cuport verify` say to each other, over a socket.
#pragma once

#include <cerrno>
#include <cstdint>
#include <sys/socket.h>

namespace cuport {
namespace protocol {

/// Holds the number of the socket that the program inherits.
constexpr const char *socketVariable = "CUPORT_RECORDER_SOCKET";

constexpr size_t mostRoutineArguments = 32;

enum class Kind : uint32_t {
  // From the program. After the first four it answers questions until `Continue`.
  /// The device is idle before a launch. Text: the kernel's symbol or signature. `address`: where
  /// it is called.
  Launching,
  /// The device is idle before a graph. The launches until `Finished` are parts of it.
  GraphLaunching,
  /// A launch of a graph is about to be queued. Text: the same.
  GraphNode,
  /// The device is idle again after `size` nanoseconds.
  Finished,
  /// The launch was refused, and ran nothing.
  Rejected,
  /// The launch ran, and the device reported an error.
  Faulted,
  Allocated,
  Released,
  /// Every allocation is gone.
  Reset,
  /// A device variable of the next launch. Text: its name.
  Variable,
  /// Text: the file of the next launch. `address`: its line.
  Location,
  /// Text: the device's name.
  Device,
  /// Text: why no device can be used.
  NoDevice,
  /// The next launch comes from another host thread than the one before.
  OtherThread,
  /// As `Launching`, for a library's routine. Text: its name. Its arguments are the words that are
  /// no floats.
  Calling,

  // From cuport. The answer to a read is a `Data` and its `size` bytes; none if the read fails.
  ReadDevice,
  /// `address`: the argument's number.
  ReadArgument,
  Continue,
  Data,
};

/// Is followed by `textSize` bytes.
struct Message {
  Kind kind;
  uint32_t textSize;
  uint64_t address;
  uint64_t size;
};

/// Each returns false once the other end has gone.
template <class Byte, class Transfer> bool transfer(Byte *bytes, size_t size, Transfer some) {
  while (size > 0) {
    ssize_t done = some(bytes, size);
    if (done < 0 && errno == EINTR)
      continue;
    if (done <= 0)
      return false;
    bytes += done;
    size -= done;
  }
  return true;
}

inline bool sendAll(int socket, const void *bytes, size_t size) {
  return transfer(static_cast<const char *>(bytes), size, [=](const char *at, size_t left) {
    return send(socket, at, left, MSG_NOSIGNAL);
  });
}

inline bool receiveAll(int socket, void *bytes, size_t size) {
  return transfer(static_cast<char *>(bytes), size,
                  [=](char *at, size_t left) { return recv(socket, at, left, 0); });
}

} // namespace protocol
} // namespace cuport
