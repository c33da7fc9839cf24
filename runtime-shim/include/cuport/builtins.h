// The host's side of what kernels have built in, such as min, max and rsqrtf.
#pragma once

#include "device/all.h"
