// Compares arrays with what NVIDIA's cuRAND gave, read from standard input. With -DRECORD, prints
// those lines instead; docs/curand.md has the commands.
#pragma once

#include <cmath>
#include <cstdio>
#include <cstring>
#include <iostream>
#include <map>
#include <string>
#include <vector>

inline int failures = 0;
inline std::map<std::string, double> recorded;

/// A hash of the bits if `tolerance` is 0, else a sum with scattered weights.
template <class T> double digest(const std::vector<T> &values, double tolerance) {
  unsigned long long hash = 1;
  double sum = 0;
  for (size_t i = 0; i < values.size(); i++) {
    unsigned long long bits = 0;
    std::memcpy(&bits, &values[i], sizeof(T));
    hash = (hash ^ hash >> 29 ^ bits) * 0x9e3779b97f4a7c15;
    sum += double(values[i]) * int(unsigned(i + 1) * 0x9e3779b9) * 0x1p-31;
  }
  return tolerance == 0 ? double(hash >> 16) : sum;
}

/// `tolerance` is the error that each value may have.
template <class T>
void compare(const std::string &name, const std::vector<T> &values, double tolerance = 0) {
  double ours = digest(values, tolerance);
#ifdef RECORD
  std::printf("%.17g %s\n", ours, name.c_str());
#else
  std::string line;
  for (double value; std::cin >> value >> std::ws && std::getline(std::cin, line);)
    recorded[line] = value;
  if (recorded.count(name) &&
      std::abs(ours - recorded[name]) <= tolerance * std::sqrt(values.size()))
    return;
  std::printf("%s: %.17g, but cuRAND gave %.17g\n", name.c_str(), ours, recorded[name]);
  failures++;
#endif
}
