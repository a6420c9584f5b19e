// Sparse operands, and everything that generated loops over them call.
#pragma once

#include "texc/functions.hpp"
#include "texc/sparse/assembly.hpp"
#include "texc/sparse/batches.hpp"
#include "texc/sparse/functions.hpp"
#include "texc/sparse/long_sums.hpp"
#include "texc/sparse/lookahead.hpp"
#include "texc/sparse/loops.hpp"
#include "texc/sparse/operations.hpp"
#include "texc/sparse/parts.hpp"
#include "texc/sparse/reshape.hpp"
#include "texc/sparse/rows.hpp"
#include "texc/sparse/slices.hpp"
#include "texc/sparse/solve.hpp"
#include "texc/sparse/spmv.hpp"
#include "texc/sparse/sums.hpp"
#include "texc/sparse/tensor.hpp"
