# Starting kernels, and ordering work.
title: Launches, streams and events
entries:
- cuda: <<< >>>
  opencl: clEnqueueNDRangeKernel
  hip: <<< >>>
  also: ['<<<', '>>>', launch, kernel launch, execution configuration, clSetKernelArg, hipLaunchKernelGGL, 'cuport::configure', 'cuport::launch']
  text: >-
    Starts a kernel with a grid, a block and, if wanted, bytes of shared memory and a stream. It
    returns at once. OpenCL sets each argument by its position, and then queues the kernel.
  trap: >-
    The global size is the grid times the block. clSetKernelArg copies bytes and converts nothing,
    so pass exactly the parameter's type.
  port: it is a call of the kernel's launcher, with the grid and the block in braces
  names: |
    cudaLaunchKernel | clEnqueueNDRangeKernel | A launch written as a call, with the arguments in an array.
    cudaLaunchKernelEx{,C} | clEnqueueNDRangeKernel | A launch whose sizes, stream and attributes come in a struct.
    cudaLaunchCooperativeKernel | clEnqueueNDRangeKernel | A launch whose blocks all run at once, so that they can wait for each other.
  example:
    in: host
    cuda: scale<<<(n + 63) / 64, 64>>>(data, n);
    opencl: |
      clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
      clSetKernelArg(kernel, 1, sizeof n, &n);
      size_t local = 64, global = (n + 63) / 64 * local;
      clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL);

- cuda: module
  opencl: program
  hip: module
  also: [nvcc, fatbin, cl_program, cl_kernel, clBuildProgram, clCreateProgramWithSource, clCreateKernel, CUPORT_TABLE]
  text: >-
    Compiled device code. nvcc builds it into the executable, and the runtime loads it unseen. An
    OpenCL host hands the driver source text when it runs, and asks for each kernel by name.
  trap: In plain OpenCL a mistake in a kernel shows only at run time, through clGetProgramBuildInfo. A port's build checks its kernels.
  port: this table tells the shim which OpenCL name each device variable and stub stands for
  example:
    in: host
    cuda: |
      // nvcc has already compiled the kernel.
      scale<<<1, 1>>>(data, n);
    opencl: |
      const char *source = "__kernel void scale(__global float *data, int n) {}";
      program = clCreateProgramWithSource(context, 1, &source, NULL, &error);
      clBuildProgram(program, 1, &device, "", NULL, NULL);
      kernel = clCreateKernel(program, "scale", &error);

- cuda: occupancy
  opencl: clGetKernelWorkGroupInfo
  hip: occupancy
  text: >-
    How many of a kernel's threads fit on a multiprocessor at once, given its registers and shared
    memory. OpenCL tells only the largest work-group and the local memory, so a port estimates.
  names: |
    cudaOccupancyMax* | clGetKernelWorkGroupInfo | Works out how many blocks fit, or the best block size.
    cudaFuncGetAttributes | clGetKernelWorkGroupInfo | Tells what a kernel needs.
    cudaGetFuncBySymbol | clCreateKernel | Gives the driver API's handle of a kernel.
    cudaGetDriverEntryPoint* | clGetExtensionFunctionAddressForPlatform | Finds a call of the driver API by its name.
    cudaFuncSetAttribute | | Raises a kernel's limit on dynamic shared memory, or gives a hint.
    cuda{FuncAttribute,Occupancy}* | | An argument of these calls.
  example:
    in: host
    cuda: |
      int grid, block;
      cudaOccupancyMaxPotentialBlockSize(&grid, &block, scale);
    opencl: |
      size_t block;
      clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof block, &block, NULL);

- cuda: stream
  opencl: command queue
  hip: stream
  also: [queue, default stream]
  text: >-
    A list of copies and launches that run in order. Work in different streams may overlap.
  trap: >-
    CUDA has a default stream, which waits for the others and they for it. OpenCL has no default
    queue, and no queue waits for another unless an event says so.
  names: |
    cudaStream_t | cl_command_queue | The handle of a stream.
    cudaStreamCreate{,WithFlags,WithPriority} | clCreateCommandQueue | Makes a stream.
    cudaStreamDestroy | clReleaseCommandQueue | Destroys a stream once its work is done.
    cudaStreamSynchronize | clFinish | Waits for one stream.
    cudaStreamQuery | clGetEventInfo | Tells whether a stream is idle, without waiting.
    cudaStreamGet{Device,Flags,Id,Priority} | clGetCommandQueueInfo | Tells how a stream was made.
    cudaStream{GetAttribute,SetAttribute,CopyAttributes} | | Reads, sets or copies a stream's hints, such as its priority.
    cudaDeviceGetStreamPriorityRange | | Tells which priorities there are. A port has only 0.
    cudaStream{Default,NonBlocking} | | Says whether a stream keeps in step with the default one.
    cudaStream{Legacy,PerThread} | | The default stream of the process, or of this host thread.
    cuda{LaunchHostFunc,StreamAddCallback} | clCreateUserEvent | Runs a host function in a stream's order.
    cuda{HostFn_t,StreamCallback_t} | | The type of such a function.
  example:
    in: host
    cuda: |
      cudaStreamCreate(&stream);
      cudaMemcpyAsync(data, host, bytes, cudaMemcpyHostToDevice, stream);
      cudaStreamSynchronize(stream);
    opencl: |
      queue = clCreateCommandQueue(context, device, 0, &error);
      clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, bytes, host, 0, NULL, NULL);
      clFinish(queue);

- cuda: cudaDeviceSynchronize
  text: Waits until the device has done all the work that the host has queued.
  trap: clFinish waits for one queue, so call it for each.
  names: |
    cudaThreadSynchronize | | The old name of cudaDeviceSynchronize.
  example:
    in: host
    cuda: cudaDeviceSynchronize();
    opencl: clFinish(queue);

- cuda: event
  opencl: event
  hip: event
  also: [timing, profiling, marker]
  text: >-
    A point in a stream, which the host or another stream can wait for, and which notes the time. A
    CUDA event is made first and recorded later. In OpenCL each queued command can return a new one.
  trap: >-
    OpenCL notes times only in a queue made with CL_QUEUE_PROFILING_ENABLE. It gives nanoseconds,
    where CUDA gives milliseconds.
  names: |
    cudaEvent_t | cl_event | The handle of an event.
    cudaEventCreate{,WithFlags} | | Makes an event. OpenCL makes one only when a command is queued.
    cudaEventRecord{,WithFlags} | clEnqueueMarkerWithWaitList | Puts an event in a stream.
    cudaEventSynchronize | clWaitForEvents | Makes the host wait for an event.
    cudaStreamWaitEvent | clEnqueueBarrierWithWaitList | Makes a stream wait for an event.
    cudaEventQuery | clGetEventInfo | Tells whether an event has been reached, without waiting.
    cudaEventElapsedTime | clGetEventProfilingInfo | Tells the time between two events.
    cudaEventDestroy | clReleaseEvent | Destroys an event.
    cudaEvent* | | A flag for events.
  example:
    in: host
    cuda: |
      cudaEvent_t done;
      cudaEventCreate(&done);
      cudaEventRecord(done, stream);
      cudaEventSynchronize(done);
    opencl: |
      cl_event done;
      clEnqueueMarkerWithWaitList(queue, 0, NULL, &done);
      clWaitForEvents(1, &done);

- cuda: graph
  opencl: command buffer
  hip: graph
  also: [CUDA graph, stream capture, cl_khr_command_buffer]
  text: >-
    Copies and launches recorded once, with their order, and replayed with one call. Few OpenCL
    drivers have command buffers, so the shim keeps the graph and queues its nodes one by one.
  names: |
    cudaGraphLaunch | clEnqueueNDRangeKernel | Queues every node.
    cudaGraphInstantiate{,WithFlags} | | Makes a graph ready to launch.
    cudaGraphAdd* | | Adds to a graph.
    cudaGraph* | | Makes, describes, changes or destroys a graph.
    cuda{Stream*Captur*,ThreadExchangeStreamCaptureMode} | | Belongs to capture, which records a stream's work as a graph instead of running it.
    cudaDevice*GraphMem* | | Describes or trims the memory that graphs allocate.
    cuda{*NodeParams,MemsetParams} | | Describes a node.
  example:
    in: host
    cuda: |
      cudaGraph_t graph;
      cudaGraphExec_t ready;
      cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
      scale<<<4, 64, 0, stream>>>(data, n);
      cudaStreamEndCapture(stream, &graph);
      cudaGraphInstantiateWithFlags(&ready, graph, 0);
      cudaGraphLaunch(ready, stream);
    opencl: |
      // Queue the commands again each time.
      size_t local = 64, global = 4 * local;
      clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL);
