// Prints expressions in the plain syntax.
#pragma once

#include "compiler/Planning/Network/Pool.h"

#include "llvm/ADT/DenseMap.h"

#include <string>

namespace texc::la {

class Printer {
public:
  explicit Printer(Pool &pool) : pool(pool) {}

  /// From now on `expr` prints as `name`, and its transpose as `name'`.
  void setName(Expr expr, std::string name) { names.try_emplace(expr, std::move(name)); }
  /// The same, even if it has a name.
  void rename(Expr expr, std::string name) { names[expr] = std::move(name); }
  /// The same within larger expressions only, so that a step can still say what `expr` is.
  void abbreviate(Expr expr, std::string name) { abbreviations.try_emplace(expr, std::move(name)); }

  /// A very long expression is cut short with an ellipsis.
  std::string print(Expr expr) const;
  /// The same, in parentheses if it is a sum.
  std::string printFactor(Expr expr) const;
  /// The terms in the given order, with their signs between them.
  std::string printSum(llvm::ArrayRef<Expr> terms) const;
  /// `coefficient*text`, or less where the coefficient is 1 or -1.
  std::string printScaled(Expr coefficient, const std::string &text) const;

private:
  enum Binding : std::uint8_t { Additive, Multiplicative, Atomic };

  void write(std::string &text, Expr expr, Binding context, bool isWhole = false) const;
  void writeStructure(std::string &text, Expr expr) const;
  void writeList(std::string &text, llvm::ArrayRef<Expr> exprs, const char *separator,
                 Binding context) const;
  void writeSum(std::string &text, llvm::ArrayRef<Expr> terms) const;
  void writeTimes(std::string &text, Expr expr) const;
  void writeNetwork(std::string &text, const Network &network) const;
  void writeCall(std::string &text, Expr expr) const;

  Pool &pool;
  llvm::DenseMap<Expr, std::string> names;
  llvm::DenseMap<Expr, std::string> abbreviations;
};

} // namespace texc::la
