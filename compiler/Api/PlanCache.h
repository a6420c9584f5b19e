// Plans that are kept from one run to the next, as MLIR's bytecode.
#pragma once

#include "compiler/Api/Build/Cache.h"
#include "compiler/Api/Options.h"
#include "compiler/Api/Support/Clock.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace texc::api {

/// The place of one program's plan. Unless `Options::planCache` is set, it finds and keeps nothing.
class PlanCache {
public:
  /// `written` is what the front end has made.
  PlanCache(mlir::ModuleOp written, const Options &options);

  mlir::OwningOpRef<mlir::ModuleOp> find() const;
  /// Does nothing if the time since the constructor shows that the plan is as quickly made again.
  void keep(mlir::ModuleOp planned) const;

private:
  mlir::MLIRContext *context;
  std::optional<CacheEntry> entry;
  Clock::time_point start = Clock::now();
};

} // namespace texc::api
