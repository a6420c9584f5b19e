// Everything that generated CUDA calls, but for sparse operands. It needs nvcc's options
// --extended-lambda and --expt-relaxed-constexpr.
#pragma once

#include "texc/cuda/batch.cuh"
#include "texc/cuda/kernels.cuh"
#include "texc/cuda/loops.cuh"
#include "texc/guards.hpp"
#include "texc/until.hpp"
