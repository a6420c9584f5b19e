// The kernels as the planners know them, and the table of those that a target has.
#pragma once

#include <bitset>
#include <cstdint>
#include <initializer_list>
#include <string>

namespace texc::planning {

enum class Kernel : std::uint8_t {
#define TEXC_KERNEL(Name) Name,
#include "compiler/Planning/Kernels.def"
};

inline constexpr std::initializer_list<Kernel> allKernels{
#define TEXC_KERNEL(Name) Kernel::Name,
#include "compiler/Planning/Kernels.def"
};

class KernelTable {
public:
  KernelTable(std::initializer_list<Kernel> kernels) {
    for (const Kernel kernel : kernels)
      insert(kernel);
  }

  static KernelTable all() {
    KernelTable table({});
    table.present.set();
    return table;
  }

  void insert(Kernel kernel) { present.set(static_cast<std::size_t>(kernel)); }
  void erase(Kernel kernel) { present.reset(static_cast<std::size_t>(kernel)); }
  bool contains(Kernel kernel) const { return present.test(static_cast<std::size_t>(kernel)); }
  bool isComplete() const { return present.all(); }
  bool operator==(const KernelTable &) const = default;

private:
  std::bitset<allKernels.size()> present;
};

/// The message for a step, called `formula`, that needs a kernel which the target lacks.
using ExplainLack = std::string (*)(Kernel kernel, std::string_view formula);

} // namespace texc::planning
