// A device's built programs in the cache on disk. Loading one takes milliseconds, so those that the
// last run used are loaded ahead, on a thread of their own.
#pragma once

#include "hardware.h"

#include <atomic>
#include <deque>
#include <future>
#include <mutex>

namespace cuport::shim {

/// Any thread may call it, without the lock.
class ProgramCache {
public:
  ProgramCache(const Hardware &hardware, cl_context context);
  ProgramCache(const ProgramCache &) = delete;
  ~ProgramCache() { close(); }

  /// Null if there is none.
  Owned<cl_program> find(const std::string &options, const std::string &source);
  void store(const std::string &options, const std::string &source, cl_program program);

  /// Waits a moment for the loading ahead. The driver holds launches up during each load, which
  /// costs least as a part of opening the device.
  void letLoaderRun() const;
  /// Stops loading ahead, and notes for the next run what this one used.
  void close();

private:
  struct Expected {
    std::string name, key;
    std::once_flag loading;
    Owned<cl_program> program;
  };

  std::string keyOf(const std::string &options, const std::string &source) const;
  Owned<cl_program> load(const std::string &name, std::string &key) const;
  void loadOnce(Expected &one) const;
  void noteUse(const std::string &name);

  const Hardware &hardware;
  cl_context context;
  const bool isOn;
  /// What every key starts with, and the key of the list of names.
  const std::string prefix, listKey;
  std::deque<Expected> expected;
  std::future<void> loader;
  std::atomic<bool> isClosing = false;

  std::mutex mutex;
  std::vector<std::string> used;
};

} // namespace cuport::shim
