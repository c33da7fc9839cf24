// Tables of the Poisson distribution. Each starts with a curandDiscreteDistribution_st.
#pragma once

#include <vector>

namespace cuport::curand_host {

inline bool isValidMean(double lambda) { return lambda > 0 && lambda <= 400000; }

/// From here on the normal distribution stands in for a histogram.
constexpr double histogramLimit = 2000;

/// A square histogram, from which one comparison picks a value.
std::vector<char> poissonHistogram(double lambda);

/// The columns' limits are the distribution function, for a search that keeps the points' order.
std::vector<char> poissonSums(double lambda);

} // namespace cuport::curand_host
