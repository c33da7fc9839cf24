// NVRTC's calls answer as NVIDIA's do: calls.expected is this program's output with their library.
// RUN: rm -rf %t.cache && %cuport-nvcc %s -lnvrtc -o %t
// RUN: env XDG_CACHE_HOME=%t.cache %t 2>&1 | diff - %S/calls.expected
#define NVRTC_GET_TYPE_NAME 1
#include <nvrtc.h>

#include <cstdio>
#include <cstring>
#include <string>
#include <vector>

#define SHOW(call) printf("%s: %s\n", #call, nvrtcGetErrorString(call))

namespace {

using Words = std::vector<const char *>;

std::string logOf(nvrtcProgram program) {
  size_t size = 0;
  nvrtcGetProgramLogSize(program, &size);
  std::string log(size, 'x');
  nvrtcGetProgramLog(program, log.data());
  return log;
}

void compile(const char *what, const char *source, const Words &options, const Words &names = {},
             const char *inLog = "") {
  const char *headers[] = {"#include \"inner.h\"", "#define INNER 1", "#define ANGLED 2"};
  const char *headerNames[] = {"folder/outer.h", "inner.h", "angled"};
  nvrtcProgram program = nullptr;
  nvrtcCreateProgram(&program, source, "kernels.cu", 3, headers, headerNames);
  for (const char *name : names)
    nvrtcAddNameExpression(program, name);
  nvrtcResult result = nvrtcCompileProgram(program, options.size(), options.data());
  printf("%s: %s, log %d\n", what, nvrtcGetErrorString(result),
         logOf(program).find(inLog) != std::string::npos);
  for (const char *name : names)
    if (const char *lowered = nullptr; !result && !nvrtcGetLoweredName(program, name, &lowered))
      printf("  %s is %s\n", name, lowered);
  nvrtcDestroyProgram(&program);
}

void callInEveryState() {
  nvrtcProgram program = nullptr;
  const char *lowered = nullptr, *architecture = "-arch=sm_80";
  size_t size = 7;
  SHOW(nvrtcCreateProgram(nullptr, "", nullptr, 0, nullptr, nullptr));
  SHOW(nvrtcCreateProgram(&program, nullptr, nullptr, 0, nullptr, nullptr));
  SHOW(nvrtcCreateProgram(&program, "", nullptr, 1, nullptr, nullptr));
  SHOW(nvrtcCreateProgram(&program, "", nullptr, -1, nullptr, nullptr));
  SHOW(nvrtcCompileProgram(nullptr, 0, nullptr));
  SHOW(nvrtcGetPTXSize(nullptr, &size));
  SHOW(nvrtcDestroyProgram(nullptr));
  SHOW(nvrtcVersion(nullptr, nullptr));
  SHOW(nvrtcCreateProgram(&program, "__global__ void k() {}", nullptr, 0, nullptr, nullptr));
  SHOW(nvrtcAddNameExpression(program, nullptr));
  SHOW(nvrtcAddNameExpression(program, "k"));
  SHOW(nvrtcGetLoweredName(program, "k", &lowered));
  SHOW(nvrtcGetProgramLogSize(program, &size));
  printf("%zu\n", size);
  SHOW(nvrtcGetPTXSize(program, &size));
  printf("%zu\n", size);
  SHOW(nvrtcCompileProgram(program, 1, nullptr));
  SHOW(nvrtcCompileProgram(program, 1, &architecture));
  SHOW(nvrtcAddNameExpression(program, "&k"));
  SHOW(nvrtcGetLoweredName(program, "&k", &lowered));
  SHOW(nvrtcGetLoweredName(program, "k", nullptr));
  SHOW(nvrtcGetPTXSize(program, nullptr));
  SHOW(nvrtcGetPTX(program, nullptr));
  SHOW(nvrtcGetPTXSize(program, &size));
  std::vector<char> text(size, 'x');
  SHOW(nvrtcGetPTX(program, text.data()));
  printf("ends in its only zero: %d\n", strnlen(text.data(), size) == size - 1);
  SHOW(nvrtcGetCUBINSize(program, &size));
  printf("has a cubin: %d\n", size > 0);
  SHOW(nvrtcGetLTOIRSize(program, &size));
  printf("%zu\n", size);
  SHOW(nvrtcCompileProgram(program, 0, nullptr));
  SHOW(nvrtcGetCUBINSize(program, &size));
  printf("has a cubin: %d\n", size > 0);
  SHOW(nvrtcDestroyProgram(&program));
  printf("cleared: %d\n", program == nullptr);
}

} // namespace

int main() {
  callInEveryState();
  for (int code : {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 31})
    puts(nvrtcGetErrorString(nvrtcResult(code)));
  std::string type;
  SHOW((nvrtcGetTypeName<std::pair<int, const char *>>(&type)));
  puts(type.substr(0, type.find_last_not_of(' ') + 1).c_str());

  compile("names", R"(
namespace n { template <class T, int N> __global__ void k(T *) {} __constant__ int table[4]; }
extern "C" __global__ void plain() {}
__device__ int count;)",
          {}, {"n::k<float, 3>", "&n::k<unsigned char, -1>", "plain", "&count", "&n::table"});
  compile("unknown name", "__global__ void k() {}", {}, {"absent"}, "absent");
  compile("no kernel", "__device__ void f() {}", {}, {"f"});
  compile("headers and options", R"(
#include "folder/outer.h"
#include <angled>
constexpr int list[] = {LIST};
static_assert(INNER + ANGLED + list[1] + SPACED == 15 && __CUDA_ARCH__ == 860 && __cplusplus == 202002);
#if !defined(__CUDACC_RTC__) || defined(__NVCC__) || defined(GONE)
#error wrong macros
#endif)",
          {"-DLIST=4,5", "-D SPACED=7", "--define-macro=GONE", "-UGONE", "--std=c++20",
           "--gpu-architecture=compute_86", "--use_fast_math", "-lineinfo", "--device-int128"});
  compile("a header first", "static_assert(INNER == 1, \"\");", {"--pre-include=inner.h"});
  compile("device by default",
          "int one() { return threadIdx.x; } __global__ void k(int *a) { *a = one(); }",
          {"-default-device"}, {"k"});
  compile("unknown option", "", {"--no-such"}, {}, "--no-such");
  compile("unknown architecture", "", {"-arch=gpu"});
  compile("error", "\n__global__ void k() { undeclared = 1; }", {}, {}, "undeclared = 1");
}
