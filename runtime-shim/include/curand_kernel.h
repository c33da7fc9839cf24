// cuRAND's device API: generators that run inside kernels, and on the host too.
#pragma once
#define CURAND_KERNEL_H_

#include "curand.h"
#include "curand_normal.h"
#include "curand_poisson.h"
#include "curand_uniform.h"
