// The kernels for small arrays of fixed sizes. They have the names and the meanings of the
// library's, but need no library, heap, thread or exception: what can fail returns a
// `texc::Status`.
#pragma once

#include "texc/fixed/batch.hpp"
#include "texc/fixed/cholesky.hpp"
#include "texc/fixed/functions.hpp"
#include "texc/fixed/guards.hpp"
#include "texc/fixed/spectral.hpp"
#include "texc/fixed/tiny.hpp"
#include "texc/loops.hpp"
#include "texc/parts.hpp"
#include "texc/until.hpp"
