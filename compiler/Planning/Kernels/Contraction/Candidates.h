// The ways to carry out one contraction, ranked by their estimated time.
#pragma once

#include "compiler/Planning/Machine.h"
#include "compiler/Planning/Network/Contraction.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <variant>

namespace texc::planning {

/// Loops over GEMM (LoG). The indices in each of `m`, `n` and `k` are adjacent in both of their
/// tensors, and are fused into one. With no `m` or no `n` the call is a GEMV.
struct LoopsOverGemm {
  IndexList m;
  IndexList n;
  IndexList k;
  /// The other indices, outermost first; the summed ones are last.
  IndexList loops;
  /// The threads share the outermost loop and not each call.
  bool batched = false;
};

/// Transpose-Transpose-GEMM-Transpose: `gemm` on copies of the operands in these layouts. An
/// operand that has its layout already is not copied.
struct Ttgt {
  IndexList a;
  IndexList b;
  IndexList c;
  LoopsOverGemm gemm;
};

/// GEMM-like tensor-tensor multiplication, which packs straight from the tensors. The runtime
/// derives a block size that is 0.
struct Gett {
  int mc = 0;
  int kc = 0;
  int nc = 0;
};

/// Plain loops, outermost first: some over the output's indices, those over the summed indices,
/// and then the rest of the output's.
struct LoopNest {
  IndexList order;
  /// The threads share the outermost loop.
  bool parallel = false;
};

/// The runtime's blocked transposition of one input.
struct Transposition {};

using Method = std::variant<LoopsOverGemm, Ttgt, Gett, LoopNest, Transposition>;

// NOLINTNEXTLINE(bugprone-exception-escape): only a valueless variant would throw.
struct Candidate {
  Method method;
  double seconds = 0;
  /// The elements of the copies that the method makes.
  double workspace = 0;
};

/// The candidates of one strategy, for a generalized product. LoG may have none.
std::vector<Candidate> enumerateLoopsOverGemm(const Contraction &product, const Machine &machine);
std::vector<Candidate> enumerateTtgt(const Contraction &product, const Machine &machine);
std::vector<Candidate> enumerateGett(const Contraction &product, const Machine &machine);
/// The loop nests for any contraction.
std::vector<Candidate> enumerateLoopNests(const Contraction &contraction, const Machine &machine);

/// The strategies that may be used for a product of two tensors.
struct Strategies {
  bool log = true;
  bool ttgt = true;
  bool gett = true;
  bool loops = true;
};

/// Whether all extents are fixed, and so small that a call or a thread start would dominate.
bool isSmall(const Contraction &contraction);

/// Whether this is a generalized product that sums over an index and yields a tensor. Loops serve
/// for any other contraction, whatever strategies are allowed.
bool isBoundByStrategy(const Contraction &contraction);

/// The candidates whose copies take at most `workspace` elements, fastest first. No index may have
/// the fixed extent 1.
std::vector<Candidate> rankCandidates(const Contraction &contraction, const Machine &machine,
                                      Strategies strategies, double workspace);

/// "LoG", "TTGT", "GETT", "loops" or "transposition".
llvm::StringRef strategyName(const Method &method);

/// Words that tell `method` from the contraction's other candidates.
std::string describe(const Method &method, const Contraction &contraction,
                     llvm::function_ref<std::string(Index)> nameOf);
/// The same in the index names of `Contraction::key`.
std::string describeCanonically(const Method &method, const Contraction &contraction);

} // namespace texc::planning
