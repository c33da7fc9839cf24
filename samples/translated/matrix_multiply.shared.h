// What matrix_multiply.cu shares with the kernels. It is read both as C++ and as OpenCL C.
#pragma once

#define TILE 16
