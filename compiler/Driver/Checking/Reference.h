// Judges a generated function's outputs on one set of operands.
#pragma once

#include "compiler/Api/Program.h"
#include "compiler/Driver/Checking/Evaluate.h"
#include "compiler/Driver/Checking/Judge.h"
#include "compiler/Driver/Checking/ReferenceFunction.h"

namespace texc::driver {

struct Verdict {
  /// Missing if the plan or the formula has no value.
  std::optional<Comparison> comparison = std::nullopt;
  /// Set if the output was compared only with the formula as written, from which it then differs
  /// by `norm.plan`.
  bool isScreened = false;
  /// The element that `comparison` finds wrong, as "X[1, 2]".
  std::string element = {};
  /// Why the output is wrong; empty if it is right.
  std::string failure = {};
  /// Why the formula as written means little on these operands; usually empty.
  std::string doubt = {};
};

enum class Scrutiny {
  /// For large, well-conditioned operands: a result very near the one as written passes at once.
  Screen,
  Full,
  /// For operands that were made hard or small, and may not suit the formula itself. Where there is
  /// a doubt, nothing fails.
  Lenient
};

class Reference {
public:
  /// Copies `arguments`, before a call has changed any of them.
  Reference(const Program &program, const Arguments &arguments,
            Scrutiny scrutiny = Scrutiny::Screen);

  /// The verdict on each output in `arguments`, after a call, in the order of the signature.
  std::vector<Verdict> judge(const Arguments &arguments);

  /// Why a plan may refuse these operands; empty if it may not.
  std::string excuseRefusal();

private:
  using Outputs = std::vector<literal::Dense<double>>;

  const Evaluation<double> &getWritten();
  void prepareJudges();
  void addSample();
  void compareMargins(const std::vector<double> &margins);

  std::optional<std::vector<Verdict>> screen(const Outputs &actual);
  std::vector<Verdict> scrutinize(const Outputs &actual);
  Verdict makeVerdict(size_t position, const Comparison &comparison,
                      const literal::Dense<double> &actual) const;
  std::string findDoubt(size_t position) const;
  std::string findFalseAssertion(size_t position) const;
  void findLostNaNs(const Outputs &actual, std::vector<Verdict> &verdicts) const;

  Program program;
  ReferenceFunction function;
  std::vector<Operand> outputs;
  Scrutiny scrutiny;
  LiteralInputs inputs;
  // The evaluations are made when they are first needed.
  std::optional<Evaluation<double>> written;
  std::vector<Judge> judges;
  /// Those of the precise evaluation.
  Encounters encounters;
  unsigned samples = 0;
  bool hasUnsureTest = false;
};

} // namespace texc::driver
