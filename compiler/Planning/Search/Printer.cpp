#include "compiler/Planning/Search/Printer.h"

#include "compiler/Planning/Kernels/Dense/Decompositions.h"
#include "compiler/Planning/Network/IndexNamer.h"

#include "llvm/ADT/STLExtras.h"

#include <fmt/format.h>

using llvm::ArrayRef;

namespace texc::la {

/// Shared subexpressions can make the full text exponentially long.
static constexpr std::size_t longestText = 240;

static std::string cutShort(std::string text) {
  if (text.size() > longestText)
    text.replace(text.find_last_of("*(+-", longestText) + 1, std::string::npos, "...");
  return text;
}

std::string Printer::print(Expr expr) const {
  std::string text;
  write(text, expr, Additive, /*isWhole=*/true);
  return cutShort(text);
}

std::string Printer::printFactor(Expr expr) const {
  std::string text;
  write(text, expr, Multiplicative, /*isWhole=*/true);
  return cutShort(text);
}

std::string Printer::printSum(ArrayRef<Expr> terms) const {
  std::string text;
  writeSum(text, terms);
  return cutShort(text);
}

std::string Printer::printScaled(Expr coefficient, const std::string &text) const {
  if (coefficient->isConstant(1))
    return text;
  if (coefficient->kind == Kind::Inverse) {
    std::string quotient = text + "/";
    write(quotient, coefficient->operand(), Atomic);
    return quotient;
  }
  return (coefficient->isConstant(-1) ? "-" : printFactor(coefficient) + "*") + text;
}

/// Writes the name that `expr` or its transpose has among `names`, if any.
static bool writeName(std::string &text, Expr expr,
                      const llvm::DenseMap<Expr, std::string> &names) {
  for (const Expr form : {expr, expr->cachedTranspose})
    if (const auto name = names.find(form); name != names.end()) {
      text += name->second + (form == expr ? "" : "'");
      return true;
    }
  return false;
}

void Printer::write(std::string &text, Expr expr, Binding context, bool isWhole) const {
  if (text.size() > longestText) {
    text += "...";
    return;
  }
  if (writeName(text, expr, names) || (!isWhole && writeName(text, expr, abbreviations)))
    return;
  if (expr->kind == Kind::Group || expr->kind == Kind::Redone)
    return write(text, expr->operand(), context, isWhole);
  if (expr->kind == Kind::Transpose && expr->operand()->kind == Kind::Group)
    return write(text, pool.transpose(expr->operand()->operand()), context, isWhole);

  Binding binding = Atomic;
  if (expr->kind == Kind::Sum || (expr->isElementwise() && !expr->function->infix.empty()))
    binding = Additive;
  else if (expr->kind == Kind::Product || (expr->kind == Kind::Network && !pool.isOnes(expr)) ||
           expr->kind == Kind::Scale || expr->kind == Kind::Times)
    binding = Multiplicative;
  text += binding < context ? "(" : "";
  writeStructure(text, expr);
  text += binding < context ? ")" : "";
}

void Printer::writeList(std::string &text, ArrayRef<Expr> exprs, const char *separator,
                        Binding context) const {
  llvm::interleave(
      exprs, [&](Expr expr) { write(text, expr, context); }, [&] { text += separator; });
}

void Printer::writeSum(std::string &text, ArrayRef<Expr> terms) const {
  const auto isNegative = [&](Expr term) { return pool.split(term).coefficient->number < 0; };
  Exprs ordered(terms);
  if (auto *positive = llvm::find_if_not(ordered, isNegative); positive != ordered.end())
    std::rotate(ordered.begin(), positive, positive + 1);
  write(text, ordered.front(), Additive);
  for (const Expr term : llvm::drop_begin(ordered)) {
    text += isNegative(term) ? " - " : " + ";
    write(text, isNegative(term) ? pool.scale(-1, term) : term, Multiplicative);
  }
}

void Printer::writeTimes(std::string &text, Expr expr) const {
  Exprs numerators;
  Exprs denominators;
  for (const Expr scalar : expr->operands) {
    if (scalar->kind == Kind::Inverse)
      denominators.push_back(scalar->operand());
    else
      numerators.push_back(scalar);
  }
  if (numerators.empty() || std::abs(expr->number) != 1)
    text += fmt::format("{:g}{}", expr->number, numerators.empty() ? "" : "*");
  else if (expr->number < 0)
    text += "-";
  for (auto [position, numerator] : llvm::enumerate(numerators)) {
    text += position > 0 ? "*" : "";
    write(text, numerator, position == 0 && expr->number == 1 ? Multiplicative : Atomic);
  }
  text += denominators.empty() ? "" : "/";
  writeList(text, denominators, "/", Atomic);
}

static llvm::StringRef functionName(Expr expr) {
  switch (expr->kind) {
  case Kind::Inverse:
    return "inv";
  case Kind::Pseudoinverse:
    return "pinv";
  case Kind::Factorization:
    return describe(decompositionOf(expr)).function;
  case Kind::Trace:
    return "trace";
  case Kind::Logdet:
    return "logdet";
  case Kind::DetSign:
    return "det_sign";
  case Kind::Det:
    return "det";
  case Kind::Expm:
    return "expm";
  case Kind::Sqrtm:
    return "sqrtm";
  case Kind::Norm:
    return "norm";
  case Kind::Dot:
    return "dot";
  case Kind::BandMatrix:
    return "banded";
  case Kind::Reshape:
    return "reshape";
  case Kind::Pattern:
    return "pattern";
  case Kind::Probe:
    return "probe";
  case Kind::Scrambled:
    return "scramble";
  case Kind::Elementwise:
    return expr->function->name;
  default:
    return "diag";
  }
}

void Printer::writeCall(std::string &text, Expr expr) const {
  text += functionName(expr).str() + "(";
  writeList(text, expr->operands, ", ", Additive);
  text += ")";
}

void Printer::writeNetwork(std::string &text, const Network &network) const {
  const planning::IndexNamer nameOf(planning::joined({network.result, indicesOf(network.factors)}),
                                    [&](Index index) { return network.names[index]; });
  text += network.factors.empty() ? "1" : "";
  llvm::interleave(
      network.factors,
      [&](const Indexed &factor) {
        write(text, factor.expr, Atomic);
        text += "[" + llvm::join(nameOf(factor.indices), ",") + "]";
      },
      [&] { text += "*"; });
}

void Printer::writeStructure(std::string &text, Expr expr) const {
  switch (expr->kind) {
  case Kind::Operand:
    text += fmt::format("X{}", expr->parameters[0]);
    return;
  case Kind::Identity:
    text += "I";
    return;
  case Kind::Zero:
    text += "0";
    return;
  case Kind::Times:
    return writeTimes(text, expr);
  case Kind::Scale:
    if (expr->operand()->kind == Kind::Inverse) {
      write(text, expr->operands[1], Multiplicative);
      text += "/";
      return write(text, expr->operand()->operand(), Atomic);
    }
    if (pool.isOnes(expr->operands[1]))
      return write(text, expr->operand(), Multiplicative);
    if (!expr->operand()->isConstant(-1))
      return writeList(text, expr->operands, "*", Multiplicative);
    text += "-";
    return write(text, expr->operands[1], Multiplicative);
  case Kind::Product:
    return writeList(text, expr->operands, "*", Multiplicative);
  case Kind::Network:
    return writeNetwork(text, pool.networkOf(expr));
  case Kind::Sum:
    return writeSum(text, expr->operands);
  case Kind::Transpose:
    write(text, expr->operand(), Atomic);
    text += "'";
    return;
  case Kind::Factor: {
    const llvm::StringRef letters = describe(decompositionOf(expr->operand())).letters;
    writeCall(text, expr->operand());
    if (letters.size() > 1)
      text += {'.', letters[expr->parameters[0]]};
    return;
  }
  case Kind::Elementwise:
    if (const llvm::StringRef infix = expr->function->infix; !infix.empty())
      return writeList(text, expr->operands, (" " + infix.str() + " ").c_str(), Atomic);
    return writeCall(text, expr);
  default:
    return writeCall(text, expr);
  }
}

} // namespace texc::la
