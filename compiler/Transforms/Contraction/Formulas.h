// Spells a kernel call in the user's names.
#pragma once

#include "compiler/Planning/Kernels/Contraction/Schedule.h"
#include "compiler/Planning/Network/IndexNamer.h"
#include "compiler/Transforms/Contraction/BlockProgram.h"

#include "llvm/ADT/StringSet.h"

namespace texc::contraction {

class Formulas {
public:
  /// Intermediates get names that no operand of `function` has.
  explicit Formulas(mlir::Operation *function);

  /// Starts on the calls of another block.
  void enter(const BlockProgram &next);

  /// `C[a,b] += 2 * A[a,k] * B[k,b]`
  std::string spell(const planning::Call &call);
  /// The name that `spell` has given to the output of `call`.
  std::string nameOf(const planning::Call &call) const { return names.at(call.output.tensor).text; }

private:
  std::string spell(const planning::Factor &factor, const planning::IndexNamer &indexName);
  std::string spell(const planning::Coefficient &coefficient, llvm::ArrayRef<std::string> factors);
  std::string spell(mlir::Value value, int depth = 0) const;

  struct Name {
    std::string text;
    /// The user writes the indices in the opposite order.
    bool reversed = false;
  };

  const BlockProgram *block = nullptr;
  llvm::DenseMap<planning::TensorId, Name> names;
  llvm::StringSet<> taken;
  int intermediates = 0;
};

} // namespace texc::contraction
