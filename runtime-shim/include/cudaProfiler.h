// cuProfilerStart and cuProfilerStop are with the rest of the driver API.
#pragma once

#include "cuda.h"
