#include "compiler/Target/Cpu/Cpu.h"

#include "compiler/Pipelines/Pipelines.h"

namespace texc::cpu {

const Target &getTarget() {
  // The defaults of a `Machine` describe it, and it has every kernel.
  static const Target target{.name = "cpu",
                             .addPasses = pipelines::buildPipeline,
                             .addLoopPasses = pipelines::buildLoopPipeline,
                             .printFunction = cpp::emit};
  return target;
}

} // namespace texc::cpu
