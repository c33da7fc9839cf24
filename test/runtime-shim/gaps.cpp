// Pieces that are cut from two blocks side by side never overlap or span both, and each block comes
// back whole.
// RUN: %cxx -I%root %s -o %t && %t
#include "runtime-shim/src/memory/gaps.h"

#include <algorithm>
#include <random>
#include <vector>

int main() {
  constexpr size_t blockSize = 1000;
  std::vector<char> isUsed(2 * blockSize);
  char *const memory = isUsed.data();
  cuport::shim::Gaps gaps;
  gaps.insert(memory, blockSize);
  gaps.insert(memory + blockSize, blockSize);
  auto blockOf = [&](const char *byte) { return memory + (byte - memory) / blockSize * blockSize; };

  std::minstd_rand engine(1); // NOLINT(bugprone-random-generator-seed)
  std::vector<std::pair<char *, size_t>> held;
  int wrong = 0, emptied = 0;
  for (int round = 0; round < 100; round++) {
    for (size_t size = 1 + engine() % 90; char *start = gaps.take(size); size = 1 + engine() % 90) {
      wrong += std::count(start, start + size, 1) || blockOf(start) != blockOf(start + size - 1);
      std::fill_n(start, size, 1);
      held.emplace_back(start, size);
    }
    std::shuffle(held.begin(), held.end(), engine);
    for (const size_t kept = round % 2 ? 0 : held.size() / 2; held.size() > kept; held.pop_back()) {
      const auto [start, size] = held.back();
      char *const first = blockOf(start);
      std::fill_n(start, size, 0);
      const bool isEmpty = std::count(first, first + blockSize, 1) == 0;
      wrong += gaps.giveBack(start, size, first, first + blockSize) != isEmpty;
      if (isEmpty)
        gaps.insert(first, blockSize), emptied++;
    }
  }
  return wrong != 0 || emptied < 100;
}
