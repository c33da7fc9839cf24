// The host's side of what kernels have built in, such as min, rsqrtf and make_float4.
#pragma once

#include "device/all.h"

#include "../vector_functions.h"
