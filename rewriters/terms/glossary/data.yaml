# Allocating memory and moving data.
title: Data movement
entries:
- cuda: cudaMalloc
  also: [buffer, cl_mem, device pointer, clSVMAlloc, SVM]
  text: >-
    Allocates global memory. CUDA gives an address, and OpenCL a handle, cl_mem, which becomes a
    pointer only as a kernel's argument.
  trap: >-
    A cl_mem allows no arithmetic and cannot be stored in a struct for a kernel to follow. The shim
    gives real addresses where the driver allows, so ported code may do both.
  names: |
    cudaMallocAsync | clCreateBuffer | Allocates in a stream's order.
    cudaMallocFromPoolAsync | clCreateBuffer | Allocates from a pool, in a stream's order.
    cuda{MemPool*,Device*MemPool} | | Belongs to memory pools, which the shim keeps itself.
    cudaMem{Access,Alloc,Handle,Location}* | | Part of the description of a pool.
    cudaPointerGetAttributes | clGetMemObjectInfo | Tells what kind of memory a pointer points into.
    cuda{PointerAttributes,MemoryType*} | | The answer of cudaPointerGetAttributes.
  example:
    in: host
    cuda: cudaMalloc(&data, bytes);
    opencl: buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, NULL, &error);

- cuda: cudaFree
  text: >-
    Frees global memory. OpenCL counts references, and frees a buffer once the last is released and
    the commands that use it have finished.
  names: |
    cudaFreeAsync | clReleaseMemObject | Frees in a stream's order.
  example:
    in: host
    cuda: cudaFree(data);
    opencl: clReleaseMemObject(buffer);

- cuda: cudaMemcpy
  also: [copy, transfer]
  text: >-
    Copies bytes, after the work that is already queued. CUDA has one call and a direction; OpenCL
    has a call for each direction, named from the host's side.
  trap: >-
    CUDA puts the destination first. OpenCL puts the buffer first for a write and a read alike, and
    the source first for a copy. With CL_FALSE it returns before the bytes have moved.
  names: |
    cudaMemcpyAsync | clEnqueueWriteBuffer, clEnqueueReadBuffer, clEnqueueCopyBuffer | Copies in a stream, and need not wait: OpenCL's CL_FALSE.
    cudaMemcpyHostToDevice | | The direction from the host to the device.
    cudaMemcpyDeviceToHost | | The direction from the device to the host.
    cudaMemcpyDeviceToDevice | | The direction within the device.
    cudaMemcpyHostToHost | memcpy | The direction within the host.
    cudaMemcpy{Default,Kind} | | A direction. The default one is worked out from the pointers.
    cudaMemcpyPeer{,Async} | clEnqueueReadBuffer, clEnqueueWriteBuffer | Copies between devices. In a port the bytes pass through the host.
    cuda{Device*PeerAccess,DeviceCanAccessPeer,Dev*P2PAttr*} | | Belongs to direct access between devices, which a port reports as absent.
  example:
    in: host
    cuda: |
      cudaMemcpy(data, host, bytes, cudaMemcpyHostToDevice);
      cudaMemcpy(host, data, bytes, cudaMemcpyDeviceToHost);
    opencl: |
      clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, bytes, host, 0, NULL, NULL);
      clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, host, 0, NULL, NULL);

- cuda: cudaMemset
  also: [fill]
  text: Fills global memory. CUDA repeats one byte, and OpenCL a pattern of up to 128 bytes.
  trap: The value is an int, but only its low byte counts, so 1 does not fill an array with ones.
  names: |
    cudaMemset{Async,2D,2DAsync,3D,3DAsync} | clEnqueueFillBuffer | Fills in a stream, or row by row.
  example:
    in: host
    cuda: cudaMemset(data, 0, bytes);
    opencl: |
      cl_uchar zero = 0;
      clEnqueueFillBuffer(queue, buffer, &zero, 1, 0, bytes, 0, NULL, NULL);

- cuda: cudaMemcpyToSymbol
  also: [symbol]
  text: >-
    Writes to a __device__ or __constant__ variable. An OpenCL 1.2 host cannot reach a program's
    variables, so each is a buffer that kernels take as an argument.
  names: |
    cudaMemcpyToSymbol{,Async} | clEnqueueWriteBuffer |
    cudaMemcpyFromSymbol{,Async} | clEnqueueReadBuffer | Reads such a variable.
    cudaGetSymbol{Address,Size} | | Tells where such a variable is, or how large.
  example:
    in: host
    cuda: cudaMemcpyToSymbol(gain, host, sizeof(float));
    opencl: |
      clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, sizeof(float), host, 0, NULL, NULL);
      clSetKernelArg(kernel, 2, sizeof buffer, &buffer);

- cuda: cudaMemcpy2D
  also: [pitch, pitched memory]
  text: >-
    Copies a rectangle. The pitch is the number of bytes from one row to the next, which may be more
    than the width.
  trap: Both count the width in bytes and the height in rows.
  names: |
    cudaMemcpy{2D,3D}{,Async} | clEnqueueWriteBufferRect, clEnqueueReadBufferRect, clEnqueueCopyBufferRect |
    cudaMalloc{Pitch,3D} | clCreateBuffer | Allocates rows, each padded to a fast alignment.
    {make_,}cuda{Extent,Pos,PitchedPtr,Memcpy3DParms} | size_t[3] | Part of the description of a 3-D copy.
  example:
    in: host
    cuda: cudaMemcpy2D(data, 512, host, 400, 400, 10, cudaMemcpyHostToDevice);
    opencl: |
      size_t origin[] = {0, 0, 0}, region[] = {400, 10, 1};
      clEnqueueWriteBufferRect(queue, buffer, CL_TRUE, origin, origin, region,
                               512, 0, 400, 0, host, 0, NULL, NULL);

- cuda: pinned memory
  opencl: mapped buffer
  hip: pinned memory
  also: [page-locked memory, zero-copy, CL_MEM_ALLOC_HOST_PTR]
  text: >-
    Host memory that the device can reach directly, so copies are faster and can overlap with
    kernels. In OpenCL one asks the driver for a buffer in host memory, and maps it.
  names: |
    cuda{MallocHost,HostAlloc} | clCreateBuffer, clEnqueueMapBuffer | Allocates pinned memory.
    cudaFreeHost | clEnqueueUnmapMemObject, clReleaseMemObject | Frees it.
    cudaHost{Register,Unregister} | CL_MEM_USE_HOST_PTR | Pins memory that the program already has, or unpins it.
    cudaHostGet{DevicePointer,Flags} | | Tells how kernels address pinned memory, or how it was allocated.
    cudaHost{Alloc,Register}?* | | A flag for pinned memory.
  example:
    in: host
    cuda: cudaMallocHost(&host, bytes);
    opencl: |
      buffer = clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, bytes, NULL, &error);
      host = (float *)clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_WRITE, 0, bytes,
                                         0, NULL, NULL, &error);

- cuda: managed memory
  opencl: shared virtual memory
  hip: managed memory
  also: [unified memory, SVM, clEnqueueSVMMap]
  text: One pointer that works on the host and on the device, with the driver moving the bytes.
  trap: >-
    It needs OpenCL 2.0, and with the coarse-grained kind the host must map the memory before it
    touches it. Where a port must move the bytes itself, the host may touch them only after waiting.
  names: |
    cudaMallocManaged | clSVMAlloc | Allocates managed memory.
    __managed__ | | Puts a variable in managed memory.
    cuda{MemAdvise,MemPrefetchAsync,StreamAttachMemAsync} | | A hint about where the bytes should be, with no effect in a port.
    cuda{MemAdvise?*,MemAttach*,MemoryAdvise,CpuDeviceId} | | An argument of such a hint.
  example:
    in: host
    cuda: |
      cudaMallocManaged(&host, bytes);
      host[0] = 1;
    opencl: |
      host = (float *)clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER, bytes, 0);
      host[0] = 1;
