#include "compiler/Driver/Support/Messages.h"

#include "texc/guards.hpp"

#include "llvm/Support/raw_ostream.h"

#include <fmt/core.h>

namespace texc::driver {

void show(const Diagnostic &diagnostic) { print(llvm::errs(), diagnostic); }

void warn(std::string message) { show({Severity::Warning, std::move(message)}); }

void note(std::string message) { show({Severity::Note, std::move(message)}); }

void noteFallback() {
  if (fallbacks().count > 0)
    note(fmt::format("{}, so the safe plan ran", fallbacks().reason));
}

} // namespace texc::driver
