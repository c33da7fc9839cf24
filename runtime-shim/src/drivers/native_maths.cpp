// OpenCL promises nothing of a native_ function's accuracy, so the device is tried.
#include "native_maths.h"

#include "build.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <optional>

namespace cuport::shim {
namespace {

constexpr size_t sampleCount = 4096;

double ulpOf(double value) {
  return std::ldexp(1, std::max(std::ilogb(value), FLT_MIN_EXP - 1) - (FLT_MANT_DIG - 1));
}

/// CUDA's guide stops at pi. Beyond it, CUDA's error grows with that of the angle.
double sineBound(double x) {
  return 0x1.cp-22 + (std::abs(x) > 3.1416 ? std::abs(x) * 0x1p-22 : 0);
}

/// The bounds are those of CUDA's guide. Its ulps count from the rounded result.
struct Function {
  const char *name, *arguments;
  double (*exact)(double x);
  double (*bound)(double x, double exact);
};

constexpr Function functions[] = {
    {"exp", "x", [](double x) { return std::exp(x); },
     [](double x, double y) { return (2 + std::floor(std::abs(1.173 * x))) * ulpOf(y); }},
    {"exp10", "x", [](double x) { return std::pow(10, x); },
     [](double x, double y) { return (2 + std::floor(std::abs(2.97 * x))) * ulpOf(y); }},
    {"exp2", "x", [](double x) { return std::exp2(x); },
     [](double, double y) { return 2 * ulpOf(y); }},
    {"log2", "x", [](double x) { return std::log2(x); },
     [](double x, double y) { return x >= 0.5 && x <= 2 ? 0x1p-22 : 2 * ulpOf(y); }},
    {"sin", "x", [](double x) { return std::sin(x); },
     [](double x, double) { return sineBound(x); }},
    {"cos", "x", [](double x) { return std::cos(x); },
     [](double x, double) { return sineBound(x); }},
    {"divide", "1.75f, x", [](double x) { return 1.75 / x; },
     [](double x, double y) {
       return std::abs(std::log2(std::abs(x))) > 126 ? HUGE_VAL : 2 * ulpOf(y);
     }},
};

/// Special values, then in turn a small range, a wider one, and every magnitude.
std::vector<float> samples() {
  std::vector<float> all = {0, 1, -1, INFINITY, -INFINITY, NAN};
  for (size_t i = all.size(); i < sampleCount; i++) {
    double share = std::fmod(double(i) * 0.6180339887498949, 1), sign = i % 2 ? -1 : 1;
    all.push_back(float(sign * (i % 3 == 0   ? share * 3.1415
                                : i % 3 == 1 ? share * 160
                                             : std::exp2(share * 276 - 149))));
  }
  return all;
}

/// Each function's results follow those of the one before.
std::vector<float> runTrial(Device &device, std::vector<float> values) {
  std::string source = "__kernel void trial(__global float *values) {\n"
                       "  float x = values[get_global_id(0)];\n"
                       "  __global float *result = values + get_global_id(0);\n";
  for (const Function &function : functions)
    source.append("  *result = native_")
        .append(function.name)
        .append("(")
        .append(function.arguments)
        .append(");\n  result += get_global_size(0);\n");
  // The option only keeps back the warning about denormals, which is for the user's kernels.
  Owned<cl_program> program = buildProgram(
      device, {"the trial of native functions", "", source + "}\n", "-DCUPORT_FLUSH_FLOATS"});
  Owned<cl_kernel> kernel = device.programs->kernelIn(program.get(), "trial");
  values.resize(sampleCount * std::size(functions));
  const size_t bytes = values.size() * sizeof(float);
  Owned<cl_mem> buffer(CL_CREATE(clCreateBuffer, device.context.get(),
                                 CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, bytes, values.data()));
  cl_mem argument = buffer.get();
  CL(clSetKernelArg, kernel.get(), 0, sizeof(cl_mem), static_cast<void *>(&argument));
  CL(clEnqueueNDRangeKernel, device.serviceQueue(), kernel.get(), 1, nullptr, &sampleCount, nullptr,
     0, nullptr, nullptr);
  CL(clEnqueueReadBuffer, device.serviceQueue(), argument, CL_TRUE, 0, bytes, values.data(), 0,
     nullptr, nullptr);
  return values;
}

bool isWithinBound(const Function &function, float x, float given) {
  const double exact = function.exact(x), rounded = float(exact);
  if (!std::isfinite(x) || !std::isfinite(rounded))
    return std::isnan(rounded) ? std::isnan(given) : given == rounded;
  return std::abs(given - rounded) <= function.bound(x, exact);
}

struct Verdict {
  std::string always, withoutDenormals;
};
struct KnownVerdict : std::optional<Verdict> {};

Verdict judge(Device &device) {
  auto isTiny = [](double value) { return value != 0 && std::abs(value) < FLT_MIN; };
  const std::vector<float> inputs = samples(), results = runTrial(device, inputs);
  const float *result = results.data();
  Verdict verdict;
  for (const Function &function : functions) {
    bool failsNormals = false, failsAny = false;
    for (float x : inputs)
      if (!isWithinBound(function, x, *result++)) {
        failsAny = true;
        failsNormals |= !isTiny(x) && !isTiny(function.exact(x));
      }
    const std::string option = std::string(" -DCUPORT_NATIVE_") + function.name;
    verdict.always += failsAny ? "" : option;
    verdict.withoutDenormals += failsNormals ? "" : option;
  }
  return verdict;
}

} // namespace

std::string nativeMathsOptions(Device &device, bool flushes) {
  if (!device.part<KnownVerdict>()) {
    Verdict verdict = judge(device);
    device.part<KnownVerdict>().emplace(std::move(verdict));
  }
  const Verdict &verdict = *device.part<KnownVerdict>();
  return flushes || !device.hardware.keepsDenormals ? verdict.withoutDenormals : verdict.always;
}

} // namespace cuport::shim
