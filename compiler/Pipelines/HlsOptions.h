// What a user can ask of the synthesizable SpMV kernel.
#pragma once

#include "compiler/Planning/Kernels/Hls/Schedule.h"

namespace texc::pipelines {

struct HlsOptions {
  /// Code for the CPU calls the kernel in place of its own loops.
  bool onCpu = false;
  hls::Request request = {};
  hls::Board board = {};
};

} // namespace texc::pipelines
