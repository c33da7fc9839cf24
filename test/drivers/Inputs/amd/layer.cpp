// Preloaded before the stand-in for an AMD GPU, this takes the user's kernels from PoCL. They go
// through build.py, which $AMD_BUILD names, and run in PoCL's queues as native kernels.
#include "../../../runtime-shim/Inputs/interposing.h"
#include "../gpus.h"
#include "layout.h"
#include "waves.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>
#include <fstream>
#include <memory>
#include <mutex>
#include <vector>

namespace {

struct Argument {
  std::vector<cl_long16> value;
  cl_mem buffer = nullptr;
  size_t localBytes = 0;
};

struct Kernel {
  void (*entry)(void **);
  std::string kinds;
  std::vector<Argument> arguments;
};

// NOLINTBEGIN(bugprone-throwing-static-initialization): a test may as well end here
const Gpu &gpu = gpuNamed(std::getenv("STAND_IN"));

/// Each kernel's handle is that of an empty kernel of PoCL's.
struct State {
  std::recursive_mutex mutex;
  std::map<cl_program, std::string> sources;
  std::map<cl_program, void *> libraries;
  std::map<cl_context, cl_program> emptyPrograms;
  std::map<cl_kernel, Kernel> kernels;
} &state = *new State;
// NOLINTEND(bugprone-throwing-static-initialization)

void *build(const std::string &source, const char *options) {
  std::string folder = std::filesystem::temp_directory_path() / "amd-XXXXXX";
  const std::string file = mkdtemp(folder.data()) + std::string("/kernel");
  std::ofstream(file + ".cl") << source;
  const char *command[] = {std::getenv("AMD_BUILD"), file.c_str(), gpu.name.c_str(), options,
                           nullptr};
  pid_t child = 0;
  if (command[0] &&
      !posix_spawn(&child, command[0], nullptr, nullptr, const_cast<char **>(command), environ))
    waitpid(child, nullptr, 0);
  void *library = dlopen((file + ".so").c_str(), RTLD_NOW);
  if (!library)
    std::fprintf(stderr, "amd on the host: %s\n", dlerror());
  else
    std::filesystem::remove_all(folder);
  return library;
}

cl_program emptyProgramBeside(cl_program program) {
  cl_context context = nullptr;
  clGetProgramInfo(program, CL_PROGRAM_CONTEXT, sizeof(cl_context), static_cast<void *>(&context),
                   nullptr);
  cl_program &empty = state.emptyPrograms[context];
  if (!empty) {
    // The stand-in finds the limit on a work-group in the text.
    const char *text = "__kernel void empty() {} // amdgpu_flat_work_group_size(1, 1024)";
    empty = clCreateProgramWithSource(context, 1, &text, nullptr, nullptr);
    clBuildProgram(empty, 0, nullptr, "", nullptr, nullptr);
  }
  return empty;
}

Kernel *find(cl_kernel handle) {
  const std::lock_guard lock(state.mutex);
  auto found = state.kernels.find(handle);
  return found == state.kernels.end() ? nullptr : &found->second;
}

Argument valueOf(const void *bytes, size_t size) {
  Argument argument = {std::vector<cl_long16>(size / sizeof(cl_long16) + 1)};
  std::memcpy(argument.value.data(), bytes, size);
  return argument;
}

/// What PoCL copies for a native kernel. It puts each buffer's address in place of its handle.
struct Call {
  Kernel *kernel;
  amd::Triple grid, block;
  void *buffers[256];
};

void runCall(void *copy) {
  Call &call = *static_cast<Call *>(copy);
  const std::unique_ptr<Kernel> kernel(call.kernel);
  std::vector<void *> addresses;
  uint32_t local = amd::dynamicLocalStart;
  for (Argument &argument : kernel->arguments) {
    if (argument.buffer) {
      argument = valueOf(static_cast<void *>(&call.buffers[addresses.size()]), sizeof(void *));
    } else if (const size_t bytes = argument.localBytes) {
      argument = valueOf(&local, sizeof local);
      local += (bytes + 15) / 16 * 16;
    }
    addresses.push_back(argument.value.data());
  }
  amd::run({kernel->entry, addresses.data(), call.grid, call.block, gpu.subGroupSize});
}

} // namespace

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **texts,
                                     const size_t *sizes, cl_int *status) {
  cl_program program = DRIVERS(clCreateProgramWithSource)(context, count, texts, sizes, status);
  const std::lock_guard lock(state.mutex);
  state.sources[program] = texts[0];
  state.libraries.erase(program);
  return program;
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices,
                      const char *options, void (*notify)(cl_program, void *), void *data) {
  if (!std::strstr(options, "-cl-std="))
    return DRIVERS(clBuildProgram)(program, count, devices, options, notify, data);
  const std::lock_guard lock(state.mutex);
  void *library = state.libraries[program] = build(state.sources[program], options);
  return library ? CL_SUCCESS : CL_BUILD_PROGRAM_FAILURE;
}

cl_kernel clCreateKernel(cl_program program, const char *name, cl_int *status) {
  const std::lock_guard lock(state.mutex);
  auto built = state.libraries.find(program);
  if (built == state.libraries.end()) {
    cl_kernel handle = DRIVERS(clCreateKernel)(program, name, status);
    state.kernels.erase(handle);
    return handle;
  }
  auto symbol = [&](const std::string &part) {
    return dlsym(built->second, (name + part).c_str());
  };
  const std::string kinds = static_cast<const char *>(symbol(".kinds"));
  cl_kernel handle = DRIVERS(clCreateKernel)(emptyProgramBeside(program), "empty", status);
  state.kernels[handle] = {reinterpret_cast<void (*)(void **)>(symbol(".entry")), kinds,
                           std::vector<Argument>(kinds.size())};
  return handle;
}

cl_int clSetKernelArg(cl_kernel handle, cl_uint index, size_t size, const void *value) {
  Kernel *kernel = find(handle);
  if (!kernel)
    return DRIVERS(clSetKernelArg)(handle, index, size, value);
  Argument &argument = kernel->arguments.at(index);
  if (kernel->kinds[index] != 'g') {
    argument = value ? valueOf(value, size) : Argument{{}, nullptr, size};
    return CL_SUCCESS;
  }
  argument = {std::vector<cl_long16>(1), value ? *static_cast<const cl_mem *>(value) : nullptr};
  return CL_SUCCESS;
}

cl_int clSetKernelArgSVMPointer(cl_kernel handle, cl_uint index, const void *pointer) {
  Kernel *kernel = find(handle);
  if (!kernel)
    return DRIVERS(clSetKernelArgSVMPointer)(handle, index, pointer);
  kernel->arguments.at(index) = valueOf(static_cast<const void *>(&pointer), sizeof pointer);
  return CL_SUCCESS;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel handle, cl_uint axes,
                              const size_t *offset, const size_t *global, const size_t *local,
                              cl_uint waits, const cl_event *events, cl_event *event) {
  const Kernel *kernel = find(handle);
  if (!kernel)
    return DRIVERS(clEnqueueNDRangeKernel)(queue, handle, axes, offset, global, local, waits,
                                           events, event);
  Call call = {new Kernel(*kernel), {1, 1, 1}, {1, 1, 1}, {}};
  for (cl_uint axis = 0; axis < axes; axis++) {
    call.block[axis] = local ? local[axis] : 1;
    call.grid[axis] = global[axis] / call.block[axis];
  }
  std::vector<cl_mem> buffers;
  std::vector<const void *> places;
  for (size_t i = 0; i < kernel->arguments.size(); i++)
    if (cl_mem buffer = kernel->arguments[i].buffer) {
      buffers.push_back(buffer);
      places.push_back(static_cast<const void *>(&call.buffers[i]));
    }
  return clEnqueueNativeKernel(queue, runCall, &call, sizeof call, buffers.size(), buffers.data(),
                               places.data(), waits, events, event);
}
