#include "compiler/Analysis/Machine.h"

#include "dialects/Algebra/ElementTypes.h"
#include "dialects/Kernel/KernelOps.h"

#include <array>
#include <limits>

using namespace mlir;
using texc::planning::Kernel;
using texc::planning::KernelTable;
using texc::planning::Machine;

namespace texc::analysis {
namespace {

void forEachField(auto visit) {
  visit("threads", &Machine::threads);
  visit("warp_threads", &Machine::warpThreads);
  visit("vector_bytes", &Machine::vectorBytes);
  visit("fmas_per_second", &Machine::fmasPerSecond);
  visit("bytes_per_second", &Machine::bytesPerSecond);
  visit("l2_bytes", &Machine::l2Bytes);
  visit("l3_bytes", &Machine::l3Bytes);
  visit("call_seconds", &Machine::callSeconds);
  visit("memory_limit", &Machine::memoryLimit);
  visit("inline_elements", &Machine::inlineElements);
  visit("inlined", &Machine::isInlined);
  visit("exceptions", &Machine::hasExceptions);
  visit("kernels", &Machine::kernels);
}

// Each `read` leaves the field as it is if the attribute does not suit it.

template <std::integral Integer>
bool read(Attribute attribute, Integer &field) {
  const auto number = dyn_cast<IntegerAttr>(attribute);
  const int64_t value = number ? number.getValue().trySExtValue().value_or(-1) : -1;
  if (value < (std::is_signed_v<Integer> ? 1 : 0) || value > std::numeric_limits<Integer>::max())
    return false;
  field = static_cast<Integer>(value);
  return true;
}

bool read(Attribute attribute, double &field) {
  const auto number = dyn_cast<FloatAttr>(attribute);
  if (!number || !number.getValue().isFinite() || number.getValueAsDouble() <= 0)
    return false;
  field = number.getValueAsDouble();
  return true;
}

bool read(Attribute attribute, KernelTable &field) {
  const auto names = dyn_cast<ArrayAttr>(attribute);
  if (!names)
    return false;
  KernelTable table({});
  for (const Attribute each : names) {
    const auto name = dyn_cast<StringAttr>(each);
    const std::optional<Kernel> kernel = name ? findKernel(name) : std::nullopt;
    if (!kernel)
      return false;
    table.insert(*kernel);
  }
  field = table;
  return true;
}

Attribute write(Builder builder, std::integral auto field) {
  return builder.getI64IntegerAttr(field);
}

Attribute write(Builder builder, double field) { return builder.getF64FloatAttr(field); }

Attribute write(Builder builder, const KernelTable &field) {
  SmallVector<StringRef> names;
  for (const Kernel kernel : planning::allKernels)
    if (field.contains(kernel))
      names.push_back(getMnemonic(kernel));
  return builder.getStrArrayAttr(names);
}

Operation *findDescribed(Operation *op) {
  while (op && !op->hasAttr(targetAttr))
    op = op->getParentOp();
  return op;
}

Machine readMachine(Operation *described) {
  Machine machine;
  const auto fields = described->getAttrOfType<DictionaryAttr>(targetAttr);
  if (!fields) {
    emitWarning(described->getLoc()) << "ignoring " << targetAttr << ", which is no dictionary";
    return machine;
  }
  for (const NamedAttribute field : fields) {
    bool isRead = false;
    forEachField([&](StringRef name, auto member) {
      isRead = isRead || (field.getName() == name && read(field.getValue(), machine.*member));
    });
    if (!isRead)
      emitWarning(described->getLoc()) << "ignoring '" << field.getName().getValue() << "' in "
                                       << targetAttr << ": no field of that name takes this value";
  }
  return machine;
}

} // namespace

Machine getMachine(Operation *op, const MachineOptions &options) {
  Operation *described = findDescribed(op);
  Machine machine = described ? readMachine(described) : Machine();
  if (options.threads > 0)
    machine.threads = options.threads;
  if (options.vectorBytes > 0)
    machine.vectorBytes = options.vectorBytes;
  if (options.memoryLimit > 0)
    machine.memoryLimit = options.memoryLimit;
  return machine;
}

void setMachine(Operation *op, const Machine &machine) {
  const Machine usual;
  const Builder builder(op);
  NamedAttrList fields;
  forEachField([&](StringRef name, auto member) {
    if (machine.*member != usual.*member)
      fields.set(name, write(builder, machine.*member));
  });
  // An empty description is needed only to hide another.
  if (!fields.empty() || findDescribed(op))
    op->setAttr(targetAttr, fields.getDictionary(op->getContext()));
}

bool setField(Machine &machine, StringRef assignment) {
  const auto [wanted, text] = assignment.split('=');
  bool isSet = false;
  forEachField([&]<class Field>(StringRef name, Field Machine::*member) {
    if constexpr (std::is_arithmetic_v<Field>)
      if (double number = 0; name == wanted && !text.getAsDouble(number) && number > 0 &&
                             number < static_cast<double>(std::numeric_limits<Field>::max()) &&
                             static_cast<Field>(number) == number) {
        machine.*member = static_cast<Field>(number);
        isSet = true;
      }
  });
  return isSet;
}

int getScalarBytes(Type type) {
  const Type element = getElementTypeOrSelf(type);
  if (const algebra::ElementInfo *info = algebra::findElementInfo(element))
    return info->bytes;
  const unsigned bits = element.isIntOrFloat() ? element.getIntOrFloatBitWidth()
                                               : IndexType::kInternalStorageBitWidth;
  return static_cast<int>(llvm::divideCeil(bits, 8));
}

StringRef getOperationName(Kernel kernel) {
  static constexpr std::array names{
#define TEXC_KERNEL(Name) texc::kernel::Name##Op::getOperationName(),
#include "compiler/Planning/Kernels.def"
  };
  return names[static_cast<size_t>(kernel)];
}

StringRef getMnemonic(Kernel kernel) { return getOperationName(kernel).split('.').second; }

std::optional<Kernel> findKernel(StringRef mnemonic) {
  for (const Kernel kernel : planning::allKernels)
    if (getMnemonic(kernel) == mnemonic)
      return kernel;
  return std::nullopt;
}

} // namespace texc::analysis
