// cuSPARSE, as far as cuport supplies it. docs/cusparse.md has the limits.
#pragma once

// Programs test this to see whether the header is included.
#define CUSPARSEAPI

#define CUSPARSE_VER_MAJOR 12
#define CUSPARSE_VER_MINOR 5
#define CUSPARSE_VER_PATCH 8
#define CUSPARSE_VER_BUILD 0
#define CUSPARSE_VERSION (CUSPARSE_VER_MAJOR * 1000 + CUSPARSE_VER_MINOR * 100 + CUSPARSE_VER_PATCH)

#include "cuport/cusparse/descriptors.h"
#include "cuport/cusparse/generic.h"
#include "cuport/cusparse/typed.h"

#include <stdio.h>

#ifdef __cplusplus
#include "cuda_fp16.h"
#endif
