#include "compiler/Planning/Kernels/Contraction/Candidates.h"

#include "compiler/Planning/Kernels/Contraction/CostModel.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

namespace texc::planning {

using llvm::ArrayRef;

std::vector<Candidate> enumerateGett(const Contraction &product, const Machine &machine) {
  const double seconds = gettSeconds(product, machine);
  std::vector<Candidate> candidates{{Gett{}, seconds}};
  // A GPU's kernel has one tile.
  if (machine.isGpu())
    return candidates;

  // The model cannot tell block sizes apart and trusts the runtime's own; these are for tuning.
  constexpr double doubt = 1.05;
  const IndexRoles roles(product);
  const double free = std::max(product.volume(roles.m), product.volume(roles.n));
  for (const Gett blocks :
       {Gett{.mc = 96}, Gett{.mc = 480}, Gett{.kc = 128}, Gett{.kc = 512}, Gett{.nc = 1000}})
    if (blocks.mc + blocks.nc < free && blocks.kc < 2 * product.volume(roles.k))
      candidates.push_back({blocks, doubt * seconds});
  return candidates;
}

bool isSmall(const Contraction &contraction) {
  constexpr double mostIterations = 4096;
  const IndexList indices = contraction.indices();
  return contraction.volume(indices) <= mostIterations &&
         llvm::all_of(indices, [&](Index index) { return contraction.extents[index].isFixed(); });
}

bool isBoundByStrategy(const Contraction &contraction) {
  return contraction.isGeneralizedProduct() && !contraction.output.empty() &&
         !contraction.summed().empty();
}

static std::vector<Candidate> enumerate(const Contraction &contraction, const Machine &machine,
                                        Strategies strategies) {
  const bool hasGemms = machine.has(Kernel::Gemm) && machine.has(Kernel::LoopGemm);
  strategies.log &= hasGemms;
  strategies.ttgt &= hasGemms && machine.has(Kernel::Permute);
  strategies.gett &= machine.has(Kernel::Gett);
  strategies.loops &= machine.has(Kernel::Loops);

  const bool bound = isBoundByStrategy(contraction);
  std::vector<Candidate> candidates;
  if (strategies.loops || !bound)
    candidates = enumerateLoopNests(contraction, machine);
  if (strategies.loops && isSmall(contraction))
    return candidates;

  if (strategies.gett && contraction.isGeneralizedProduct() && !contraction.output.empty())
    llvm::append_range(candidates, enumerateGett(contraction, machine));
  if (bound && strategies.log)
    llvm::append_range(candidates, enumerateLoopsOverGemm(contraction, machine));
  if (bound && strategies.ttgt)
    for (const Candidate &candidate : enumerateTtgt(contraction, machine))
      if (candidate.workspace > 0 || !strategies.log) // Without a copy it is one of LoG's.
        candidates.push_back(candidate);

  if (contraction.inputs.size() == 1 && contraction.inputs[0] != contraction.output &&
      machine.has(Kernel::Permute) &&
      llvm::is_contained({strategies.log, strategies.ttgt, strategies.gett}, true) &&
      std::ranges::is_permutation(contraction.inputs[0], contraction.output))
    candidates.push_back({Transposition{}, transpositionSeconds(contraction, machine)});
  return candidates;
}

std::vector<Candidate> rankCandidates(const Contraction &contraction, const Machine &machine,
                                      Strategies strategies, double workspace) {
  std::vector<Candidate> candidates = enumerate(contraction, machine, strategies);
  std::erase_if(candidates, [&](const Candidate &one) { return one.workspace > workspace; });
  llvm::stable_sort(candidates,
                    [](const Candidate &a, const Candidate &b) { return a.seconds < b.seconds; });
  return candidates;
}

llvm::StringRef strategyName(const Method &method) {
  static constexpr std::array names{"LoG", "TTGT", "GETT", "loops", "transposition"};
  static_assert(names.size() == std::variant_size_v<Method>);
  return names[method.index()];
}

namespace {

struct Describer {
  const Contraction &contraction;
  llvm::function_ref<std::string(Index)> nameOf;

  std::string list(ArrayRef<Index> indices) const {
    return llvm::join(llvm::map_range(indices, nameOf), ",");
  }

  std::string call(const LoopsOverGemm &gemm) const {
    std::string text =
        gemm.m.empty() || gemm.n.empty()
            ? fmt::format("GEMV m=({}) k=({})", list(joined({gemm.m, gemm.n})), list(gemm.k))
            : fmt::format("GEMM m=({}) n=({}) k=({})", list(gemm.m), list(gemm.n), list(gemm.k));
    if (!gemm.loops.empty())
      text += " in loops over " + list(gemm.loops);
    return gemm.batched ? text + " with " + nameOf(gemm.loops.front()) + " batched" : text;
  }

  std::string operator()(const LoopsOverGemm &gemm) const { return ": " + call(gemm); }

  std::string operator()(const Ttgt &ttgt) const {
    std::string text = ": ";
    const auto copy = [&](const IndexList &from, const IndexList &to) {
      if (from != to)
        text += fmt::format("[{}] as [{}], ", list(from), list(to));
    };
    copy(contraction.inputs[0], ttgt.a);
    copy(contraction.inputs[1], ttgt.b);
    copy(contraction.output, ttgt.c);
    return text + call(ttgt.gemm);
  }

  std::string operator()(const Gett &gett) const {
    std::string text;
    for (auto [name, size] : {std::pair("mc", gett.mc), {"kc", gett.kc}, {"nc", gett.nc}})
      if (size != 0)
        text += fmt::format(" {}={}", name, size);
    return text.empty() ? text : ":" + text;
  }

  std::string operator()(const LoopNest &nest) const {
    if (nest.order.empty())
      return "";
    return " over " + list(nest.order) + (nest.parallel ? " in parallel" : "");
  }

  std::string operator()(const Transposition &) const { return ""; }
};

} // namespace

std::string describe(const Method &method, const Contraction &contraction,
                     llvm::function_ref<std::string(Index)> nameOf) {
  return strategyName(method).str() + std::visit(Describer{contraction, nameOf}, method);
}

std::string describeCanonically(const Method &method, const Contraction &contraction) {
  const IndexList all = contraction.indices();
  return describe(method, contraction,
                  [&](Index index) { return canonicalName(llvm::find(all, index) - all.begin()); });
}

} // namespace texc::planning
