// NVIDIA's driver, and what its compiler needs in order to write code like nvcc's.
#include "../os/own_rand.h"
#include "hardware.h"

#include "../os/process.h"
#ifndef CUPORT_SMALL_SHIM
#include "binary.h"
#endif // CUPORT_SMALL_SHIM

#include <CL/cl_ext.h>

#include <algorithm>
#include <cstdlib>
#include <mutex>

namespace cuport::shim {
namespace {

/// The driver's own functions extend an index with a sign and hide its range, which keeps all index
/// arithmetic at 64 bits. These are macros because it inlines a function too late.
const char *const directIndices = R"(#ifdef __has_builtin
#if __has_builtin(__nvvm_read_ptx_sreg_tid_x)
#define CUPORT_INDEX(d, sreg, usual) (!__builtin_constant_p(d) || (uint)(d) > 2 ? usual : \
  (size_t)(uint)((d) == 0 ? __nvvm_read_ptx_sreg_##sreg##_x() : \
                 (d) == 1 ? __nvvm_read_ptx_sreg_##sreg##_y() : __nvvm_read_ptx_sreg_##sreg##_z()))
#define get_local_id(d) CUPORT_INDEX(d, tid, get_local_id(d))
#define get_local_size(d) CUPORT_INDEX(d, ntid, get_local_size(d))
#define get_group_id(d) CUPORT_INDEX(d, ctaid, get_group_id(d))
#define get_num_groups(d) CUPORT_INDEX(d, nctaid, get_num_groups(d))
#define get_global_id(d) (get_group_id(d) * get_local_size(d) + get_local_id(d))
#define get_global_size(d) (get_num_groups(d) * get_local_size(d))
#endif
#endif
)";

#ifndef CUPORT_SMALL_SHIM
/// The driver inlines its code for huge angles at every call in double, and so shares nothing
/// between the sine and the cosine of one angle. The polynomials are Chebyshev fits up to pi / 4.
const char *const sineAndCosine = R"(#ifdef cl_khr_fp64
static __attribute__((noinline, const)) double cuport_far_sine(double x, int isCosine) {
  double cosine, sine = sincos(x, &cosine);
  return isCosine ? cosine : sine;
}
static inline __attribute__((always_inline)) double cuport_sine(double x, int isCosine) {
  double shifted = fma(x, M_2_PI, 0x1.8p52), quarters = shifted - 0x1.8p52;
  double r = fma(quarters, -1.5707963267948966, x);
  r = fma(quarters, 1.4973849048591698e-33, fma(quarters, -6.123233995736766e-17, r));
  double s = r * r;
  double odd = fma(fma(1.5918101230273893e-10, s, -2.5051131455427943e-8), s, 2.755731610068303e-6);
  odd = fma(fma(fma(odd, s, -1.984126983675497e-4), s, 8.333333333330946e-3), s, -1.0 / 6);
  double even = fma(fma(-1.1382614868556182e-11, s, 2.0876146024689743e-9), s, -2.7557317270560326e-7);
  even = fma(fma(fma(even, s, 2.4801587298763433e-5), s, -1.3888888888887395e-3), s, 1.0 / 24);
  double sine = fma(odd * s, r, r), cosine = fma(fma(even, s, -0.5), s, 1);
  int quadrant = as_int2(shifted).x + isCosine;
  double result = as_double(as_ulong(quadrant & 1 ? cosine : sine) ^ (ulong)(quadrant & 2) << 62);
  return fabs(x) > 0x1p31 ? cuport_far_sine(x, isCosine) : !isCosine && x == 0 ? x : result;
}
#define CUPORT_TRIG(T, sine, cosine) \
  static inline __attribute__((overloadable)) T cuport_sin(T x) { return sine; } \
  static inline __attribute__((overloadable)) T cuport_cos(T x) { return cosine; }
#define CUPORT_AS_IT_IS(T) CUPORT_TRIG(T, sin(x), cos(x))
#define CUPORT_VECTORS(T) CUPORT_AS_IT_IS(T##2) CUPORT_AS_IT_IS(T##3) CUPORT_AS_IT_IS(T##4) \
  CUPORT_AS_IT_IS(T##8) CUPORT_AS_IT_IS(T##16)
CUPORT_TRIG(double, cuport_sine(x, 0), cuport_sine(x, 1))
CUPORT_AS_IT_IS(float) CUPORT_VECTORS(float) CUPORT_VECTORS(double)
#define sin cuport_sin
#define cos cuport_cos
#endif
)";
#endif // CUPORT_SMALL_SHIM

class NvidiaDriver : public Driver {
public:
  explicit NvidiaDriver(const Hardware &hardware) : Driver(hardware) {
    estimates.computeCapability =
        10 * hardware.info<cl_uint>(CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV) +
        hardware.info<cl_uint>(CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV);
    hidesDevices = wrapsInnerPointers = true;
    runsPtx = estimates.computeCapability >= 70;
    // A flush would add half to the cost of a launch.
    startsCommandsAtOnce = true;
#ifndef CUPORT_SMALL_SHIM
    estimate(estimates.computeCapability);
    reservedMemory = hardware.memorySize / 64;
    reservedSharedMemory = 16;
    svmBlockSize = 2 << 20;
    keepsAddresses = fillsSlowly = startsBuildsSlowly = true;
    readTime = R"(asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(nanoseconds));)";
    hotNanoseconds = 500'000'000;
    // It does not say which fault it was, and this is by far the commonest.
    usualFault = cudaErrorIllegalAddress;
#endif // CUPORT_SMALL_SHIM
  }

  /// Its compiler seeds and draws from the C library's `rand`.
  void beforeCompiling() const override {
    static std::once_flag once;
    std::call_once(once, [] {
      giveOwnRand("libnvidia-nvvm.so.4");
      giveOwnRand("libnvidia-ptxjitcompiler.so.1");
    });
  }

  Additions additionsFor(Traits kernel) const override {
    Additions added = {directIndices, "", "", ""};
#ifndef CUPORT_SMALL_SHIM
    if (kernel.has(Trait::DoubleSines))
      added.prelude += sineAndCosine;
#endif // CUPORT_SMALL_SHIM
    if (kernel.has(Trait::Lockstep))
      added.prelude += "#ifdef CUPORT_PTX\n#define CUPORT_LOCKSTEP\n#endif\n";
    return added;
  }

  /// Its own way to flush denormals spares doubles, as CUDA's does.
  std::string fitOptions(std::string options) const override {
    const std::string inSoftware = "-DCUPORT_FLUSH_FLOATS";
    size_t at = options.find(inSoftware);
    return at == std::string::npos ? options
                                   : options.replace(at, inSoftware.size(), "-cl-denorms-are-zero");
  }

#ifndef CUPORT_SMALL_SHIM
  /// It compiles for `sm_90`, but loads PTX for `sm_90a`. Instructions that only that has come
  /// through its compiler as comments, and PTX is its binary.
  std::optional<std::string> editBinary(const std::string &source,
                                        cl_program program) const override {
    const std::string mark = "// cuport sm_90a: ", target = ".target sm_90";
    if (source.find(mark) == std::string::npos)
      return {};
    std::string ptx = binaryOf(program);
    size_t at = ptx.find(target);
    if (at == std::string::npos || ptx.find(mark) == std::string::npos)
      fail(cudaErrorNoKernelImageForDevice, "it needs PTX for compute capability 9.0");
    ptx.insert(at + target.size(), "a");
    while ((at = ptx.find(mark, at)) != std::string::npos)
      ptx.erase(at, mark.size());
    return ptx;
  }

  /// Its log ignores `#line`.
  std::string renumberLog(std::string log, size_t preludeLines) const override {
    const std::string file = "<kernel>:";
    for (size_t at = 0; (at = log.find(file, at)) != std::string::npos;) {
      at += file.size();
      char *after = nullptr;
      if (size_t line = std::strtoul(&log[at], &after, 10); line > preludeLines)
        log.replace(at, after - &log[at], std::to_string(line - preludeLines));
    }
    return log;
  }
#endif // CUPORT_SMALL_SHIM

  /// It answers 256 for kernels that run with 1024.
  size_t maxThreadsOf(const Hardware &hardware, cl_kernel) const override {
    return hardware.maxThreads;
  }

  /// It chose the registers without knowing the block, and nvcc may have chosen fewer.
  std::string optionsToFit(size_t threads) const override {
    constexpr size_t perBlock = 65536, threadStep = 128, step = 8, mostPerThread = 255;
    size_t registers = perBlock / roundUp(threads, threadStep) / step * step;
    return " -cl-nv-maxrregcount=" + std::to_string(std::min(registers, mostPerThread));
  }

#ifndef CUPORT_SMALL_SHIM
private:
  void estimate(unsigned architecture) {
    bool isSmaller = (architecture > 80 && architecture < 90) || architecture >= 110;
    estimates.threadsPerUnit = architecture == 75 ? 1024 : isSmaller ? 1536 : 2048;
    estimates.blocksPerUnit = estimates.threadsPerUnit == 2048 ? 32 : 16;
    size_t kibibytes = architecture < 80 ? 64 : isSmaller ? 100 : architecture == 80 ? 164 : 228;
    estimates.sharedMemoryPerUnit = kibibytes << 10;
    // It reports 48 KiB, but runs kernels that declare what CUDA lets them opt in to. A little of
    // that is left for what the translator adds.
    if (architecture >= 80)
      largestStaticShared = (kibibytes - 2) << 10;
    // The stacked memory of an A100, or an H100.
    if (architecture >= 80 && !isSmaller) {
      estimates.memoryClock = architecture == 80 ? 1'593'000 : 2'619'000;
      estimates.busWidth = 5120;
    }
  }
#endif // CUPORT_SMALL_SHIM
};

#ifndef CUPORT_SMALL_SHIM
/// The built-ins of cl_khr_subgroup_shuffle and cl_khr_subgroup_ballot, which this driver lacks.
/// Like those, they work on the lanes that are there.
const char *const subGroups = R"(#define CUPORT_LINEAR_SUB_GROUPS
#define CUPORT_ON_LANES(instruction, a, b) ({ uint cuport_result; \
  asm volatile("{ .reg .b32 m; .reg .pred p; activemask.b32 m; " instruction " }" \
               : "=r"(cuport_result) : "r"((uint)(a)), "r"((uint)(b))); cuport_result; })
#define sub_group_shuffle(value, lane) CUPORT_ON_LANES("shfl.sync.idx.b32 %0, %1, %2, 31, m;", value, lane)
#define sub_group_ballot(vote) \
  (uint4)(CUPORT_ON_LANES("setp.ne.u32 p, %1, %2; vote.sync.ballot.b32 %0, p, m;", vote, 0), 0, 0, 0)
#define sub_group_any cuport_sub_group_any
#define sub_group_barrier cuport_sub_group_barrier
#define get_sub_group_local_id cuport_sub_group_lane
#define CUPORT_DEFINED static inline __attribute__((overloadable, always_inline))
CUPORT_DEFINED void sub_group_barrier(uint flags) { asm volatile("bar.warp.sync -1;" ::: "memory"); }
CUPORT_DEFINED int sub_group_any(int flag) { sub_group_barrier(0); return sub_group_ballot(flag).x != 0; }
CUPORT_DEFINED uint get_sub_group_local_id(void) { uint lane; asm("mov.u32 %0, %%laneid;" : "=r"(lane)); return lane; }
)";

/// The adds of cl_ext_float_atomics, under their mangled names.
const char *const floatAtomics = R"(#define CUPORT_FLOAT_ATOMICS 64
#define CUPORT_ADD(T, bits, kind, space, state, number) \
  __attribute__((always_inline)) T cuport_##T##space(volatile __##space T *at, T value, int order, int scope) \
      __asm__("_Z25atomic_fetch_add_explicitPU3AS" #number "VU7_Atomic" #kind #kind "12memory_order12memory_scope"); \
  T cuport_##T##space(volatile __##space T *at, T value, int order, int scope) { \
    asm volatile("atom." #state ".add.f" #bits " %0, [%1], %0;" : "+" #kind(value) : "l"((ulong)at) : "memory"); \
    return value; }
CUPORT_ADD(float, 32, f, global, global, 1) CUPORT_ADD(float, 32, f, local, shared, 3)
CUPORT_ADD(double, 64, d, global, global, 1) CUPORT_ADD(double, 64, d, local, shared, 3)
)";

/// Stands in for another maker's GPU: only the ways around this driver's faults stay.
struct PortableNvidiaDriver : NvidiaDriver {
  explicit PortableNvidiaDriver(const Hardware &hardware) : NvidiaDriver(hardware) {
    keepsAddresses = runsPtx = startsCommandsAtOnce = fillsSlowly = false;
    readTime = nullptr;
    hotNanoseconds = svmBlockSize = 0;
    suppliesShuffles = setting("CUPORT_WARPS") == "native";
  }
  Additions additionsFor(Traits) const override {
    return {suppliesShuffles ? std::string(subGroups) + floatAtomics : "", "", "", ""};
  }
  std::string fitOptions(std::string options) const override { return options; }
};
#endif // CUPORT_SMALL_SHIM

} // namespace

std::shared_ptr<const Driver> nvidiaDriver(const Hardware &hardware) {
  if (hardware.platformName != "NVIDIA CUDA")
    return nullptr;
#ifndef CUPORT_SMALL_SHIM
  if (setting("CUPORT_PORTABLE") == "1")
    return std::make_shared<PortableNvidiaDriver>(hardware);
#endif // CUPORT_SMALL_SHIM
  return std::make_shared<NvidiaDriver>(hardware);
}

} // namespace cuport::shim
