// Linux 6.7 and later mark a page at its first write after userfaultfd has protected it, and
// PAGEMAP_SCAN collects the marks.
#include "pages.h"

#ifndef __linux__
namespace cuport::shim {

size_t pageSize() { return 4096; }

WriteWatch::WriteWatch(char *start, size_t size, bool) : start(start), size(size) {}
std::vector<ByteRange> WriteWatch::takeWritten() { return {{0, size}}; }
void WriteWatch::stop() {}

} // namespace cuport::shim
#else
#include <algorithm>
#include <cstdint>
#include <fcntl.h>
#include <linux/userfaultfd.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <utility>

namespace cuport::shim {
namespace {

// Older systems' headers lack these parts of Linux's interface.
constexpr uint64_t userModeOnly = 1, protectsUnpopulated = 1 << 13, resolvesFaultsItself = 1 << 15;
constexpr uint64_t protectMatching = 1, pageIsWritten = 2;
struct PageRun {
  uint64_t start, end, categories;
};
struct PageScan {
  uint64_t size, flags, start, end, walkEnd, runs, runCount, maxPages;
  uint64_t inverted, required, anyOf, returned;
};
constexpr unsigned long scanPages = _IOWR('f', 16, PageScan);

/// Comparing fewer bytes is as quick as asking.
constexpr size_t smallestWatched = 64 << 10;

struct WatchFiles {
  int faults = int(syscall(SYS_userfaultfd, O_CLOEXEC | userModeOnly));
  int pageMap = open("/proc/self/pagemap", O_RDONLY | O_CLOEXEC);
  uffdio_api wanted = {UFFD_API, protectsUnpopulated | resolvesFaultsItself, 0};
  bool work = pageMap >= 0 && ioctl(faults, UFFDIO_API, &wanted) == 0;
};

const WatchFiles &watchFiles() {
  static const WatchFiles files;
  return files;
}

uffdio_range pagesOf(char *start, size_t size) {
  return {reinterpret_cast<uintptr_t>(start), (size + pageSize() - 1) / pageSize() * pageSize()};
}

bool protect(char *start, size_t size, bool isOn) {
  uffdio_writeprotect request = {pagesOf(start, size), isOn ? UFFDIO_WRITEPROTECT_MODE_WP : 0};
  return ioctl(watchFiles().faults, UFFDIO_WRITEPROTECT, &request) == 0;
}

long countPageFaults() {
  rusage usage = {};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_minflt + usage.ru_majflt;
}

} // namespace

size_t pageSize() { return sysconf(_SC_PAGESIZE); }

WriteWatch::WriteWatch(char *start, size_t size, bool ownsPages) : start(start), size(size) {
  uffdio_register request = {pagesOf(start, size), UFFDIO_REGISTER_MODE_WP, 0};
  isPossible = ownsPages && size >= smallestWatched && watchFiles().work &&
               ioctl(watchFiles().faults, UFFDIO_REGISTER, &request) == 0;
}

std::vector<ByteRange> WriteWatch::takeWritten() {
  if (!isPossible)
    return {{0, size}};
  // Each mark is made by a page fault, and counting those is far quicker than a scan.
  long faults = countPageFaults();
  if (std::exchange(faultsSeen, faults) == faults && isWatching)
    return {};
  if (!isWatching) {
    isWatching = protect(start, size, true);
    return {{0, size}};
  }

  std::vector<ByteRange> written;
  const uffdio_range pages = pagesOf(start, size);
  constexpr size_t mostRuns = 64;
  PageRun runs[mostRuns] = {};
  PageScan scan = {};
  scan.size = sizeof scan;
  scan.flags = protectMatching;
  scan.end = pages.start + pages.len;
  scan.runs = reinterpret_cast<uintptr_t>(runs);
  scan.runCount = mostRuns;
  scan.required = scan.returned = pageIsWritten;
  for (scan.start = pages.start; scan.start < scan.end; scan.start = scan.walkEnd) {
    int count = ioctl(watchFiles().pageMap, scanPages, &scan);
    if (count < 0)
      return {{0, size}};
    for (int i = 0; i < count; i++)
      written.push_back(
          {runs[i].start - pages.start, std::min<size_t>(runs[i].end - pages.start, size)});
  }
  return written;
}

void WriteWatch::stop() {
  if (std::exchange(isWatching, false))
    protect(start, size, false);
}

} // namespace cuport::shim
#endif
