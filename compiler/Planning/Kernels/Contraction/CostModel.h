// The estimated time of each way to carry out a contraction.
#pragma once

#include "compiler/Planning/Kernels/Contraction/Candidates.h"

namespace texc::planning {

double loopsOverGemmSeconds(const Contraction &product, const LoopsOverGemm &gemm,
                            const Machine &machine);
double gettSeconds(const Contraction &product, const Machine &machine);
double loopNestSeconds(const Contraction &contraction, const LoopNest &nest,
                       const Machine &machine);
/// `permutation` has one input, with the indices of its output.
double transpositionSeconds(const Contraction &permutation, const Machine &machine);

} // namespace texc::planning
