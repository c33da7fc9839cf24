# What the machine is made of, and how a program finds it.
title: Hardware
entries:
- cuda: GPU
  opencl: device
  hip: device
  also: [cl_device_id, clGetDeviceIDs]
  text: >-
    The processor that runs kernels. CUDA numbers the NVIDIA GPUs from 0, and each host thread has
    a current one. An OpenCL device may be any vendor's GPU, a CPU or an accelerator, and a program
    names it in each call that needs it.
  names: |
    cudaGetDeviceCount | clGetDeviceIDs | Counts the devices.
    cudaSetDevice | clCreateContext | Makes a device the current one. OpenCL has a context and a queue for each instead.
    cudaGetDevice | | Tells which device is the current one. OpenCL has no current device.
    cudaChooseDevice | clGetDeviceInfo | Finds the device closest to some wanted properties.
    cudaInvalidDeviceId | | Stands for no device.
  example:
    in: host
    cuda: |
      int count;
      cudaGetDeviceCount(&count);
      cudaSetDevice(count - 1);
    opencl: |
      cl_uint count;
      clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, NULL, &count);

- cuda: streaming multiprocessor
  opencl: compute unit
  hip: compute unit
  also: [SM, CU, multiprocessor, multiProcessorCount, CL_DEVICE_MAX_COMPUTE_UNITS]
  text: >-
    One of the device's independent processors, with its own registers and shared memory. A block
    runs on one from start to end, often beside other blocks.
  trap: On a CPU a compute unit is one hardware thread, so counts do not compare across devices.
  example:
    in: host
    cuda: |
      int count;
      cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, 0);
    opencl: |
      cl_uint count;
      clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof count, &count, NULL);

- cuda: CUDA core
  opencl: processing element
  hip: stream processor
  also: [core, PE, streaming processor, SP]
  text: >-
    One arithmetic lane of a multiprocessor, which carries out an instruction for one thread. A
    program never picks one: it starts far more threads than there are lanes.
  trap: Neither API reports how many there are, and one is nothing like a CPU's core.
  example:
    in: kernel
    cuda: data[i] = 2 * data[i] + 1;
    opencl: data[i] = 2 * data[i] + 1;

- cuda: driver
  opencl: platform
  hip: runtime
  also: [ICD, ICD loader, cl_platform_id, clGetPlatformIDs]
  text: >-
    One vendor's implementation. CUDA has only NVIDIA's. A machine may have several OpenCL
    platforms, each with its own devices, behind one library, the ICD loader.
  trap: The first platform may have no GPU, or no device at all. Look through all of them.
  names: |
    cuda{Driver,Runtime}GetVersion | clGetPlatformInfo | Tells the CUDA version. In a port it is the one that the shim implements.
  example:
    in: host
    cuda: |
      int version;
      cudaDriverGetVersion(&version);
    opencl: |
      char version[256];
      clGetPlatformIDs(1, &platform, NULL);
      clGetPlatformInfo(platform, CL_PLATFORM_VERSION, sizeof version, version, NULL);

- cuda: primary context
  opencl: context
  hip: primary context
  also: [cl_context, clReleaseContext]
  text: >-
    The owner of a device's memory, programs and queues. The CUDA runtime makes one unseen, at the
    first call that needs it. An OpenCL program makes its own.
  trap: A buffer, kernel or event works only in the context that it was made in.
  names: |
    cudaInitDevice | clCreateContext | Makes the context now, not at the first use.
    cuda{DeviceReset,ThreadExit} | clReleaseContext | Destroys the context and everything in it.
    cuda{Set,Get}DeviceFlags | | Says how the host waits for the device. It is a hint, with no effect in a port.
    cudaDevice{Schedule*,BlockingSync,MapHost,LmemResizeToMax} | | A flag of cudaSetDeviceFlags.
  example:
    in: host
    cuda: |
      cudaSetDevice(0);
      cudaDeviceReset();
    opencl: |
      context = clCreateContext(NULL, 1, &device, NULL, NULL, &error);
      clReleaseContext(context);

- cuda: cudaGetDeviceProperties
  also: [device properties, compute capability]
  text: >-
    Describes a device. CUDA fills one struct; OpenCL answers one question in each call.
  trap: >-
    OpenCL has no compute capability: a program tests for extensions such as cl_khr_fp64. A port
    reports 7.5 for devices that are not NVIDIA's.
  names: |
    cudaGetDeviceProperties | clGetDeviceInfo |
    cudaDeviceGetAttribute | clGetDeviceInfo | Answers one question about a device.
    cudaDeviceGetPCIBusId | clGetDeviceInfo | Tells where the device is on the bus.
    cudaDeviceGetByPCIBusId | clGetDeviceInfo | Finds the device at a place on the bus.
    cudaDeviceProp | cl_device_info | The struct that describes a device.
    cuda{DeviceAttr,DevAttr*} | cl_device_info | A question for cudaDeviceGetAttribute.
    cuda{ComputeMode*,UUID_t} | | Part of a device's description.
    totalGlobalMem | CL_DEVICE_GLOBAL_MEM_SIZE | The bytes of global memory.
    totalConstMem | CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE | The bytes of constant memory.
    sharedMemPerBlock | CL_DEVICE_LOCAL_MEM_SIZE | The most shared memory that a block may use.
    maxThreadsPerBlock | CL_DEVICE_MAX_WORK_GROUP_SIZE | The most threads in a block.
    maxThreadsDim | CL_DEVICE_MAX_WORK_ITEM_SIZES | The most threads along each axis of a block.
    clockRate | CL_DEVICE_MAX_CLOCK_FREQUENCY | The clock, in kHz for CUDA and in MHz for OpenCL.
    cudaMemGetInfo | CL_DEVICE_GLOBAL_MEM_SIZE | Tells the free and the total memory. OpenCL tells only the total, so a port counts its own allocations.
  example:
    in: host
    cuda: |
      cudaDeviceProp properties;
      cudaGetDeviceProperties(&properties, 0);
      size_t most = properties.maxThreadsPerBlock;
    opencl: |
      size_t most;
      clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof most, &most, NULL);

- cuda: limits and hints
  opencl: none
  hip: limits and hints
  text: >-
    Settings of NVIDIA's hardware and tools, which OpenCL leaves to the driver. A port accepts
    them all. Only the sizes of the printf buffer and of the heap have an effect.
  names: |
    cuda{Device,Thread}{Get,Set}Limit | | Reads or sets the size of the stack, the heap or the printf buffer.
    cudaLimit* | | A limit for cudaDeviceSetLimit.
    cudaCtxResetPersistingL2Cache | | A hint about the cache, which OpenCL cannot give.
    cuda{Device,Thread,Func}{Get,Set}{Cache,SharedMem}Config | | Splits on-chip memory between cache and shared memory, or sets the width of its banks.
    cuda{FuncCache,Shared}* | | A preference about on-chip memory.
    cudaProfiler{Start,Stop} | | Tells NVIDIA's profiler which part to record.
  example:
    in: host
    cuda: cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 1 << 24);
    opencl: |
      size_t size; // It can be read, but not set.
      clGetDeviceInfo(device, CL_DEVICE_PRINTF_BUFFER_SIZE, sizeof size, &size, NULL);

- cuda: cudaError_t
  opencl: cl_int
  also: [error, error code]
  text: >-
    What a call returns: 0 for success. An OpenCL call that returns an object gives its error
    through its last parameter instead.
  trap: >-
    A launch returns nothing in CUDA, so its error waits for cudaGetLastError. OpenCL remembers no
    error: one that is not checked at the call is lost.
  names: |
    cudaSuccess | CL_SUCCESS | The call worked.
    cudaErrorMemoryAllocation | CL_MEM_OBJECT_ALLOCATION_FAILURE | The device has too little memory.
    cudaErrorInvalidValue | CL_INVALID_VALUE | An argument is out of range.
    cudaErrorInvalidConfiguration | CL_INVALID_WORK_GROUP_SIZE | The device cannot run a grid or block of that size.
    cudaErrorNoDevice | CL_DEVICE_NOT_FOUND | There is no device.
    cudaError_t | cl_int |
    cudaError* | | An error code. OpenCL's are negative, and start with CL_.
    cuda{Get,PeekAt}LastError | | Gives this thread's last error; Get also clears it.
    cudaGetError{Name,String} | | Turns an error code into text, for which OpenCL has no call.
  example:
    in: host
    cuda: |
      if (cudaMalloc(&data, bytes) != cudaSuccess)
        return;
    opencl: |
      buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, NULL, &error);
      if (error != CL_SUCCESS)
        return;
