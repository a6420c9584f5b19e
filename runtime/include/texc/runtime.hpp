// Everything that generated code calls.
#pragma once

#include "texc/band.hpp"
#include "texc/blas.hpp"
#include "texc/checks.hpp"
#include "texc/contraction.hpp"
#include "texc/functions.hpp"
#include "texc/guards.hpp"
#include "texc/lapack.hpp"
#include "texc/loops.hpp"
#include "texc/matrix_functions.hpp"
#include "texc/parallel.hpp"
#include "texc/parts.hpp"
#include "texc/signs.hpp"
#include "texc/unfolding.hpp"
#include "texc/until.hpp"
#include "texc/workspace.hpp"
