// All the streams of a device, and what happens whenever the host has waited for one.
#pragma once

#include "stream.h"

#include <deque>

namespace cuport::shim {

struct Queues {
  /// CUDA's default stream.
  std::shared_ptr<Stream> legacy;
  /// A destroyed stream stays until its work is done.
  std::vector<std::shared_ptr<Stream>> streams;
  bool hasNonBlocking = false;

  /// What queued work still needs. A marker whose command has failed breaks the device.
  std::deque<std::pair<Marker, std::shared_ptr<void>>> kept;
  std::vector<std::shared_ptr<void>> keptUntilIdle;
};

inline Queues &queuesOf(Device &device) { return device.part<Queues>(); }

std::shared_ptr<Stream> addStream(Device &device, Stream::Kind kind);

/// Holds on to something that queued work still needs.
void keepUntil(Device &device, Marker done, std::shared_ptr<void> object);
void keepUntilIdle(Device &device, std::shared_ptr<void> object);
void dropFinished(Device &device);

/// Waits for every stream.
void finishAll(Device &device);
/// Does what CUDA has done whenever the host has waited: prints, reports failed kernels, and shows
/// the host what kernels wrote to its memory. It waits for no stream.
void settle(Device &device);
/// cudaDeviceSynchronize.
void synchronize(Device &device);

/// Makes a stream wait for all the others, or all the others for it.
void followOthers(Stream &stream);
void leadOthers(Stream &stream);

/// Waits until no queued copy writes to the host's side of a mirror.
void awaitCopiesToHost(Device &device);

} // namespace cuport::shim
