// The CUDA runtime's C interface. Each header declares what one part of the shim implements.
#pragma once
#define __CUDA_RUNTIME_API_H__

#define CUDART_VERSION 12080

#include "cuport/api/core.h"
#include "cuport/api/devices.h"
#include "cuport/api/graphs.h"
#include "cuport/api/host_memory.h"
#include "cuport/api/kernels.h"
#include "cuport/api/pitched.h"
#include "cuport/api/pools.h"
#include "cuport/api/streams.h"
#include "cuport/api/symbols.h"
#include "cuport/api/textures.h"
