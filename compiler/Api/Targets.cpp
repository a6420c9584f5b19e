#include "compiler/Api/Targets.h"

#include "compiler/Target/Cpu/Cpu.h"
#include "compiler/Target/Cuda/Cuda.h"
#include "compiler/Target/Hls/Hls.h"
#include "texc/view.hpp"

#include <fmt/ranges.h>

namespace texc::api {

std::vector<const Target *> getTargets() {
  return {&cpu::getTarget(), &cuda::getTarget(), &hls::getTarget()};
}

const Target &findTarget(llvm::StringRef name) {
  std::vector<std::string> names;
  for (const Target *target : getTargets()) {
    if (name.equals_insensitive(target->name))
      return *target;
    names.emplace_back(target->name);
  }
  throw Error(fmt::format("'{}' is not one of {}", name.str(), fmt::join(names, "|")));
}

} // namespace texc::api
