// What each GPU's driver says of it, after ROCm's clr, Intel's compute-runtime, Mesa 25.0 and an
// H200.
#pragma once

#include "runtime-shim/src/opencl/opencl.h"

#include <CL/cl_ext.h>

#include <map>

struct Gpu {
  std::string name, platform, extensions;
  bool isAmd = false, isIntel = false;
  unsigned subGroupSize = 32;
  /// A build option that the shim must give it, and that PoCL would refuse.
  std::string ownOption;
  /// Its exchanges, in terms of SHUFFLE and BALLOT.
  std::string builtIns = R"(#undef sub_group_shuffle
#undef sub_group_ballot
#define sub_group_shuffle(value, lane) SHUFFLE(value, lane)
)";
  /// Allocations are limited to less than on the real one, so that a test can pass the limit.
  std::map<cl_device_info, cl_ulong> answers = {
      {CL_DEVICE_TYPE, CL_DEVICE_TYPE_GPU},
      {CL_DEVICE_MAX_COMPUTE_UNITS, 1},
      {CL_DEVICE_MAX_WORK_GROUP_SIZE, 1024},
      {CL_DEVICE_MAX_MEM_ALLOC_SIZE, 128 << 20},
      {CL_DEVICE_LOCAL_MEM_SIZE, 64 << 10},
      {CL_DEVICE_HOST_UNIFIED_MEMORY, CL_FALSE},
      {CL_DEVICE_SVM_CAPABILITIES, CL_DEVICE_SVM_COARSE_GRAIN_BUFFER}};
};

inline Gpu amdGpu(unsigned waveSize) {
  Gpu gpu;
  gpu.platform = "AMD Accelerated Parallel Processing";
  gpu.extensions = "cl_khr_fp64 cl_khr_int64_base_atomics cl_khr_int64_extended_atomics "
                   "cl_khr_subgroups cl_amd_device_attribute_query";
  gpu.isAmd = true;
  gpu.subGroupSize = waveSize;
  gpu.builtIns = R"(#undef sub_group_shuffle
#undef sub_group_ballot
#define __builtin_amdgcn_ds_bpermute(address, value) SHUFFLE(value, (address) / 4)
#define __builtin_amdgcn_uicmp(a, b, how) BALLOT(how == 33 && (a) != (b))
)";
  gpu.answers[CL_DEVICE_MAX_WORK_GROUP_SIZE] = 256;
  gpu.answers[CL_DEVICE_MAX_PARAMETER_SIZE] = 1024;
  gpu.answers[CL_DEVICE_MAX_WORK_GROUP_SIZE_AMD] = 1024;
  gpu.answers[CL_DEVICE_SVM_CAPABILITIES] |= CL_DEVICE_SVM_FINE_GRAIN_BUFFER;
  return gpu;
}

inline Gpu intelGpu(bool hasDoubles) {
  Gpu gpu;
  gpu.platform = "Intel(R) OpenCL Graphics";
  gpu.extensions = "cl_khr_int64_base_atomics cl_khr_int64_extended_atomics cl_khr_subgroups "
                   "cl_khr_subgroup_shuffle cl_khr_subgroup_ballot cl_intel_required_subgroup_size "
                   "cl_intel_unified_shared_memory cl_intel_device_attribute_query "
                   "cl_ext_float_atomics cl_khr_fp16";
  gpu.extensions += hasDoubles ? " cl_khr_fp64" : "";
  gpu.isIntel = true;
  gpu.ownOption = "-cl-intel-greater-than-4GB-buffer-required";
  gpu.builtIns += "#define sub_group_ballot(vote) (uint4)(as_uint2(BALLOT(vote)), 0, 0)\n"
                  "#define intel_reqd_sub_group_size(size) unused\n";
  constexpr cl_device_info floatAtomics = 0x4231, doubleAtomics = 0x4232;
  gpu.answers[floatAtomics] = 0x70007;
  gpu.answers[doubleAtomics] = hasDoubles ? 0x70007 : 0;
  gpu.answers[CL_DEVICE_HALF_FP_CONFIG] = CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST;
  gpu.answers[CL_DEVICE_SUB_GROUP_SIZES_INTEL] = 32;
  gpu.answers[CL_DEVICE_MAX_COMPUTE_UNITS] = 16;
  gpu.answers[CL_DEVICE_NUM_EUS_PER_SUB_SLICE_INTEL] = 16;
  return gpu;
}

/// As it is by default: without doubles, and without shared virtual memory.
inline Gpu radeonUnderRusticl() {
  Gpu gpu;
  gpu.platform = "rusticl";
  gpu.extensions = "cl_khr_subgroup_shuffle";
  gpu.subGroupSize = 64;
  gpu.ownOption = "-freciprocal-math";
  gpu.answers[CL_DEVICE_SVM_CAPABILITIES] = 0;
  gpu.answers[CL_DEVICE_SINGLE_FP_CONFIG] = CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN;
  return gpu;
}

/// Only for keeping programs, since PoCL cannot run their PTX.
inline Gpu nvidiaGpu() {
  Gpu gpu;
  gpu.platform = "NVIDIA CUDA";
  gpu.extensions = "cl_khr_fp64 cl_khr_int64_base_atomics cl_khr_int64_extended_atomics "
                   "cl_nv_device_attribute_query";
  // The shim's own kernels must still build, and its test of raw pointers must pass.
  gpu.builtIns = R"(#define asm
#define volatile(...)
#define echo(raw, answer) echo(ulong given, answer)
)";
  gpu.answers[CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV] = 9;
  gpu.answers[CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV] = 0;
  gpu.answers[CL_DEVICE_LOCAL_MEM_SIZE] = 48 << 10;
  gpu.answers[CL_DEVICE_MAX_PARAMETER_SIZE] = 32764;
  return gpu;
}

inline const Gpu &gpuNamed(const char *name) {
  const std::map<std::string, Gpu> all = {{"gfx90a", amdGpu(64)},
                                          {"gfx1100", amdGpu(32)},
                                          {"pvc", intelGpu(true)},
                                          {"dg2", intelGpu(false)},
                                          {"radeonsi", radeonUnderRusticl()},
                                          {"sm_90", nvidiaGpu()}};
  Gpu &gpu = *new Gpu(all.at(name));
  gpu.name = name;
  return gpu;
}
