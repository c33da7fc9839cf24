// Many programs include this without using the driver API, which cuport does not implement.
#pragma once

#define CUDA_VERSION 12080

#include <stdint.h>
#include <stdlib.h>

// Some compare the runtime's results with this.
enum { CUDA_SUCCESS };
