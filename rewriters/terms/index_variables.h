// CUDA's index variables, and the OpenCL function that stands for each.
#pragma once

#include <string_view>

namespace cuport::terms {

struct IndexVariable {
  std::string_view cuda, opencl;
};

inline constexpr IndexVariable indexVariables[] = {
    {"threadIdx", "get_local_id"},
    {"blockIdx", "get_group_id"},
    {"blockDim", "get_local_size"},
    {"gridDim", "get_num_groups"},
};

} // namespace cuport::terms
