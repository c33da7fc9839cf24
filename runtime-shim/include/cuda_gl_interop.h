// Programs include this in passing. The calls that share memory with OpenGL are not implemented.
#pragma once

#include "cuda_runtime.h"
