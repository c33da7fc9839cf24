// The intrinsics that cuport and AMD's device libraries use, after AMD's manuals of RDNA 3 and
// CDNA 2. An approximation is correctly rounded here, but flushes denormals as the GPU's does.
#include "waves.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

using amd::position;

namespace {

float flushed(double value) {
  const auto x = static_cast<float>(value);
  return std::fpclassify(x) == FP_SUBNORMAL ? std::copysign(0.0F, x) : x;
}

uint64_t lanesBelow() { return (uint64_t(1) << position().lane) - 1; }

/// The bit of 2 / pi that is worth 2^-(index + 1).
bool bitOfTwoOverPi(unsigned index) {
  constexpr uint64_t words[] = {
      0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
      0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
      0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
      0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b,
      0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab};
  return index <= 1200 && words[index / 64] >> (63 - index % 64) & 1;
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): the names are LLVM's
extern "C" {

uint32_t amdgcn_workitem_id_x() { return position().local[0]; }
uint32_t amdgcn_workitem_id_y() { return position().local[1]; }
uint32_t amdgcn_workitem_id_z() { return position().local[2]; }
uint32_t amdgcn_workgroup_id_x() { return position().group[0]; }
uint32_t amdgcn_workgroup_id_y() { return position().group[1]; }
uint32_t amdgcn_workgroup_id_z() { return position().group[2]; }

/// The hidden arguments of code object 5.
const void *amdgcn_implicitarg_ptr() {
  static struct {
    amd::Triple groups;
    uint16_t size[3], remainder[3];
    uint64_t reserved[2], offset[3];
    uint16_t axes = 3;
  } hidden;
  hidden.groups = position().launch->grid;
  std::ranges::copy(position().launch->block, hidden.size);
  return &hidden;
}

void amdgcn_s_barrier(unsigned site) { amd::meetGroup(site); }
void amdgcn_wave_barrier(unsigned site) { amd::meetWave(site, 0); }

uint64_t amdgcn_ballot(unsigned site, uint32_t vote) {
  const amd::Meeting &meeting = amd::meetWave(site, vote);
  uint64_t votes = 0;
  for (unsigned lane = 0; lane < 64; lane++)
    votes |= uint64_t(meeting.values[lane] != 0) << lane;
  return votes & meeting.lanes;
}

uint32_t amdgcn_mbcnt_lo(uint32_t mask, uint32_t sum) {
  return sum + std::popcount(mask & lanesBelow());
}
uint32_t amdgcn_mbcnt_hi(uint32_t mask, uint32_t sum) {
  return sum + std::popcount(mask & lanesBelow() >> 32);
}

/// A lane that is not there gives 0.
uint32_t amdgcn_ds_bpermute(unsigned site, uint32_t address, uint32_t value) {
  const amd::Meeting &meeting = amd::meetWave(site, value);
  const unsigned lane = address / 4 % position().launch->waveSize;
  return meeting.lanes >> lane & 1 ? meeting.values[lane] : 0;
}

/// Selectors from 8 up, which give signs and constants, are not used.
uint32_t amdgcn_perm(uint32_t high, uint32_t low, uint32_t selectors) {
  const auto bytes = std::bit_cast<std::array<uint8_t, 8>>(uint64_t(high) << 32 | low);
  auto chosen = std::bit_cast<std::array<uint8_t, 4>>(selectors);
  for (uint8_t &byte : chosen)
    byte = bytes.at(byte);
  return std::bit_cast<uint32_t>(chosen);
}

/// A truth comes in the lowest bit alone. The last operand of these, which clamps, is never set.
uint32_t amdgcn_sudot4(int aHasSigns, uint32_t a, int bHasSigns, uint32_t b, uint32_t sum) {
  auto valueOf = [](uint8_t byte, int hasSign) { return hasSign & 1 ? int8_t(byte) : int(byte); };
  for (int shift = 0; shift < 32; shift += 8)
    sum += valueOf(a >> shift, aHasSigns) * valueOf(b >> shift, bHasSigns);
  return sum;
}
uint32_t amdgcn_sdot4(uint32_t a, uint32_t b, uint32_t sum) {
  return amdgcn_sudot4(1, a, 1, b, sum);
}
uint32_t amdgcn_udot4(uint32_t a, uint32_t b, uint32_t sum) {
  return amdgcn_sudot4(0, a, 0, b, sum);
}

float amdgcn_rcp_f32(float x) { return flushed(1.0 / flushed(x)); }
float amdgcn_rsq_f32(float x) { return flushed(1 / std::sqrt(double(flushed(x)))); }
float amdgcn_sqrt_f32(float x) { return std::sqrt(flushed(x)); }
float amdgcn_exp2_f32(float x) { return flushed(std::exp2(double(x))); }
float amdgcn_log_f32(float x) { return flushed(std::log2(double(flushed(x)))); }
float amdgcn_sin_f32(float turns) { return float(std::sin(2 * std::numbers::pi * turns)); }
float amdgcn_cos_f32(float turns) { return float(std::cos(2 * std::numbers::pi * turns)); }
double amdgcn_rcp_f64(double x) { return 1 / x; }
double amdgcn_rsq_f64(double x) { return 1 / std::sqrt(x); }

float amdgcn_fmed3_f32(float a, float b, float c) {
  const float least = std::fmin(a, b);
  return std::isnan(a) || std::isnan(b) || std::isnan(c) ? std::fmin(least, c)
                                                         : std::clamp(c, least, std::fmax(a, b));
}

/// 53 bits of 2 / pi, of those that matter in reducing `x`.
double amdgcn_trig_preop_f64(double x, uint32_t segment) {
  const int exponent = int(std::bit_cast<uint64_t>(x) >> 52 & 0x7ff);
  const int first = int(segment % 32) * 53 + std::max(exponent - 1077, 0);
  double bits = 0;
  for (int i = 0; i < 53; i++)
    bits = 2 * bits + bitOfTwoOverPi(first + i);
  return std::ldexp(bits, (exponent >= 1968 ? 128 : 0) - 53 - first);
}

} // extern "C"
// NOLINTEND(readability-identifier-naming)
