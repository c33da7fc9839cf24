// The time from source text to a kernel's first result, through NVRTC and the driver API. The same
// argument gives the same text, so a second run shows what the caches save.
#include <cuda.h>
#include <nvrtc.h>

#include <chrono>
#include <cstdio>
#include <string>
#include <vector>

int main(int argc, char **argv) {
  using Clock = std::chrono::steady_clock;
  auto millisecondsSince = [](Clock::time_point start) {
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
  };
  std::string value = argc > 1 ? argv[1] : "1";
  std::string source = "extern \"C\" __global__ void fill(int *out) { *out = " + value + "; }";
  int *out, result = 0;
  cudaMalloc(&out, sizeof result);

  Clock::time_point start = Clock::now();
  nvrtcProgram program;
  size_t size = 0;
  nvrtcCreateProgram(&program, source.c_str(), "fill.cu", 0, nullptr, nullptr);
  nvrtcCompileProgram(program, 0, nullptr);
  nvrtcGetPTXSize(program, &size);
  std::vector<char> image(size);
  nvrtcGetPTX(program, image.data());
  double compiled = millisecondsSince(start);

  CUmodule module;
  CUfunction fill;
  void *arguments[] = {&out};
  bool hasFailed = cuModuleLoadData(&module, image.data()) ||
                   cuModuleGetFunction(&fill, module, "fill") ||
                   cuLaunchKernel(fill, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr) ||
                   cudaMemcpy(&result, out, sizeof result, cudaMemcpyDeviceToHost);
  printf("compiled in %.1f ms, first result in %.1f ms\n", compiled, millisecondsSince(start));
  return hasFailed || std::to_string(result) != value;
}
