// Waits that concern a whole device.
#include "queues.h"

#include "state.h"

#include <algorithm>

namespace cuport::shim {
namespace {

bool anyMayBeBusy(const Queues &queues) {
  return std::any_of(queues.streams.begin(), queues.streams.end(),
                     [](auto &each) { return each->mayBeBusy(); });
}

void copyMirrorsToHost(Device &device) {
  std::optional<bool> isIdle;
  for (Allocation *allocation : memoryOf(device)->mirrored) {
    Mirror &mirror = *allocation->mirror;
    if (!mirror.isOnDevice() && !mirror.isBusyOnHost)
      continue;
    auto &streams = queuesOf(device).streams;
    if (!isIdle)
      isIdle = std::all_of(streams.begin(), streams.end(), [](auto &one) { return one->isIdle(); });
    mirror.isBusyOnHost &= !*isIdle;
    mirror.copyToHost(*isIdle);
  }
}

} // namespace

std::shared_ptr<Stream> addStream(Device &device, Stream::Kind kind) {
  Queues &queues = queuesOf(device);
  for (const auto &stream : std::vector(queues.streams))
    if (stream->isRetired() && stream->isIdle())
      queues.streams.erase(std::find(queues.streams.begin(), queues.streams.end(), stream));
  queues.hasNonBlocking |= kind == Stream::Kind::NonBlocking;
  return queues.streams.emplace_back(std::make_shared<Stream>(device.shared_from_this(), kind));
}

void keepUntil(Device &device, Marker done, std::shared_ptr<void> object) {
  queuesOf(device).kept.emplace_back(std::move(done), std::move(object));
  dropFinished(device);
}

void keepUntilIdle(Device &device, std::shared_ptr<void> object) {
  queuesOf(device).keptUntilIdle.push_back(std::move(object));
}

void dropFinished(Device &device) {
  Queues &queues = queuesOf(device);
  while (!queues.kept.empty() && device.reached(queues.kept.front().first))
    queues.kept.pop_front();
  if (!queues.keptUntilIdle.empty() && !anyMayBeBusy(queues))
    queues.keptUntilIdle.clear();
}

void finishAll(Device &device) {
  for (const auto &stream : std::vector(queuesOf(device).streams))
    stream->finish();
  dropFinished(device);
}

void settle(Device &device) {
  dropFinished(device);
  readState(device, Printing::Print);
  copyMirrorsToHost(device);
}

void synchronize(Device &device) {
  for (const auto &stream : queuesOf(device).streams)
    stream->refuseCapture();
  finishAll(device);
  settle(device);
}

void followOthers(Stream &stream) {
  for (const auto &other : queuesOf(*stream.device).streams)
    stream.follow(*other);
}

void leadOthers(Stream &stream) {
  for (const auto &other : queuesOf(*stream.device).streams)
    other->follow(stream);
}

void awaitCopiesToHost(Device &device) {
  // Other threads may queue more work during a wait.
  while (anyMayBeBusy(queuesOf(device)))
    finishAll(device);
  copyMirrorsToHost(device);
}

} // namespace cuport::shim
