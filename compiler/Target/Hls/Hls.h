// The HLS target: a sparse matrix-vector product, as a project for an FPGA's tools.
#pragma once

#include "compiler/Target/Target.h"

namespace texc::hls {

const Target &getTarget();

} // namespace texc::hls
