// What pi.cu shares with the kernels. It is read both as C++ and as OpenCL C.
#pragma once

#define BLOCKS 8
#define THREADS 128
