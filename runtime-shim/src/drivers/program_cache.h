// A device's built programs in the cache on disk. Loading one takes milliseconds, so those that the
// last run used are loaded as the device opens.
#pragma once

#include "../os/turn.h"
#include "hardware.h"

#include <map>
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
  /// With it, MPI's ranks build a program once between them. PoCL is left to its own cache, but
  /// needs this most: 3.1 fails or crashes if two processes write one entry of that at once.
  Turn turnToBuild(const std::string &options, const std::string &source) const;
  void store(const std::string &options, const std::string &source, cl_program program);
  /// A kernel of any program, which may have been made ahead.
  Owned<cl_kernel> kernelIn(cl_program program, const std::string &name);

  /// Not on a thread of its own: NVIDIA's driver holds launches up during a load, and is slower for
  /// good once threads have met inside it.
  void loadAhead();
  /// Notes for the next run what this one used.
  void close();

private:
  struct Loaded {
    std::string key;
    Owned<cl_program> program;
  };

  std::string keyOf(const std::string &options, const std::string &source) const;
  Loaded load(const std::string &name) const;
  void createKernelsOf(cl_program program);

  const Hardware &hardware;
  cl_context context;
  const bool isOn;
  /// What every key starts with, and the key of the list of names.
  const std::string prefix, listKey;

  std::mutex mutex;
  /// The names of entries, in the last run and in this one.
  std::vector<std::string> expected, used;
  std::map<std::string, Loaded> ahead;
  /// Each holds on to its program.
  std::map<std::pair<cl_program, std::string>, Owned<cl_kernel>> kernelsAhead;
};

} // namespace cuport::shim
