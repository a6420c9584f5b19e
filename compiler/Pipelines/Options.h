// What a user can ask of the pipeline.
#pragma once

#include "compiler/Pipelines/ContractionOptions.h"
#include "compiler/Pipelines/HlsOptions.h"
#include "compiler/Planning/Kernels.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace texc::pipelines {

/// How a contraction is carried out. `Auto` leaves it to the cost model.
enum class Strategy { Auto, LoG, TTGT, GETT, Loops };

/// The rewrites that are safe only for some data: `Fast` takes them behind guards, `Stable` never.
enum class Accuracy { Fast, Stable };

/// The order in which the entries of a sparse tensor are met. `Auto` leaves it to the cost model.
enum class Reorder { Auto, None, Lexi, BfsMcs, Random };

struct Options {
  Strategy strategy = Strategy::Auto;
  Accuracy accuracy = Accuracy::Fast;
  /// The next three change the description of the target; 0 changes nothing.
  int threads = 0;
  int vectorBytes = 0;
  /// The most workspace that a plan may use, in bytes.
  std::int64_t memoryLimit = 0;
  /// These two change it too: the most elements of a small array, and a target without exceptions.
  std::optional<unsigned> inlineLimit = {};
  bool noExceptions = false;
  planning::ExplainLack explainLack = nullptr;
  /// Any other fields of that description, such as `l2_bytes=1048576`.
  std::vector<std::string> machine = {};
  Reorder reorder = Reorder::Auto;
  ContractionOptions contraction = {};
  HlsOptions hls = {};
  /// The run-time sizes will be their estimates, so no plans are made for others.
  bool areSizesKnown = false;
  /// Contractions share no intermediates, which takes less memory and more time.
  bool isPlain = false;
};

} // namespace texc::pipelines
