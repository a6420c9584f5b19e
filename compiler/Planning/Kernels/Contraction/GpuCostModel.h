// The estimates of CostModel.h for a GPU.
#pragma once

#include "compiler/Planning/Kernels/Contraction/Candidates.h"

namespace texc::planning::gpu {

double loopsOverGemmSeconds(const Contraction &product, const LoopsOverGemm &gemm,
                            const Machine &machine);
double gettSeconds(const Contraction &product, const Machine &machine);
double loopNestSeconds(const Contraction &contraction, const LoopNest &nest,
                       const Machine &machine);
double transpositionSeconds(const Contraction &permutation, const Machine &machine);

} // namespace texc::planning::gpu
