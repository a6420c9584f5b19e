// What a caller can ask of a compilation.
#pragma once

#include "compiler/Api/Targets.h"
#include "compiler/Diagnostics/Diagnostic.h"
#include "compiler/Frontend/Options.h"
#include "compiler/Pipelines/Options.h"
#include "texc/array.hpp"

#include "llvm/Support/ErrorHandling.h"

#include <filesystem>
#include <functional>

namespace texc::api {

struct Options {
  frontend::Options frontend = {};
  pipelines::Options pipeline = {};
  const Target *target = getTargets().front();
  /// The times that `texc tune` has measured. Without them, the cost model plans alone.
  std::filesystem::path tuningStore = {};
  /// Keeps the plans that took long to find, in the folder of `BuildOptions::cache`.
  std::optional<std::filesystem::path> planCache = {};
  /// Hears of each warning and note when the step that found it ends, on the thread that ran it.
  std::function<void(const Diagnostic &)> onWarning = {};

  ElementType getElementType() const {
    switch (frontend.elementType) {
    case frontend::ElementType::F32:
      return ElementType::F32;
    case frontend::ElementType::F64:
      return ElementType::F64;
    }
    llvm_unreachable("unknown element type");
  }

  /// Whether the plan has the synthesizable kernel, which is scheduled for one matrix.
  bool schedulesSpmv() const { return target->schedulesSpmv || pipeline.hls.onCpu; }
};

} // namespace texc::api
