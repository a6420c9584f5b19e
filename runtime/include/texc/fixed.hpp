// The kernels for small arrays of fixed sizes. They have the names and the meanings of the
// library's, but need no library, heap, thread or exception: what can fail returns a
// `texc::Status`.
#pragma once

#include "texc/loops.hpp"
#include "texc/parts.hpp"
#include "texc/until.hpp"

// Whole vectors are read across the edge of a triangle, and what lies beyond it is dropped.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
// GCC also judges the turns of an unrolled loop that never run.
#pragma GCC diagnostic ignored "-Waggressive-loop-optimizations"
#pragma GCC diagnostic ignored "-Warray-bounds"
#endif
#include "texc/fixed/batch.hpp"
#include "texc/fixed/cholesky.hpp"
#include "texc/fixed/exponential.hpp"
#include "texc/fixed/functions.hpp"
#include "texc/fixed/guards.hpp"
#include "texc/fixed/spectral.hpp"
#include "texc/fixed/tiny.hpp"
#pragma GCC diagnostic pop
