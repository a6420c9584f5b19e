// The table of elementwise functions. It knows nothing of MLIR, so that planners can read it too.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <array>
#include <cstdint>
#include <tuple>
#include <vector>

namespace texc::algebra {

struct Function;

/// A formula in the arguments and the value of a function. Derivatives are stated so.
struct Formula {
  enum class Kind : std::uint8_t { Number, FirstArgument, SecondArgument, Value, Sum, Call };

  Kind kind;
  double number = 0;
  const Function *function = nullptr;
  std::vector<Formula> operands = {};
};

/// One generic lambda of two or three arguments, compiled for each precision. A function of one
/// argument ignores the second.
class Evaluator {
public:
  template <class Lambda>
  constexpr Evaluator(Lambda)
      : precisions(call<Lambda, float>, call<Lambda, double>, call<Lambda, long double>) {}

  template <class T>
  T operator()(T x, T y = 0, T z = 0) const {
    return std::get<Pointer<T>>(precisions)(x, y, z);
  }

private:
  template <class T>
  using Pointer = T (*)(T, T, T);

  template <class Lambda, class T>
  static T call(T x, T y, [[maybe_unused]] T z) {
    if constexpr (std::is_invocable_v<Lambda, T, T>)
      return Lambda()(x, y);
    else
      return Lambda()(x, y, z);
  }

  std::tuple<Pointer<float>, Pointer<double>, Pointer<long double>> precisions;
};

/// What is known of the sign of a function's value, in exact arithmetic.
enum class Sign : std::uint8_t {
  Unknown,
  /// Not negative, and zero only if its argument is.
  Magnitude,
  /// Not negative if any of its arguments is not.
  UpperBound,
  Positive,
};

/// A row of the table: all that the compiler knows of a function.
struct Function {
  /// In the IR and, unless there is an `infix`, in plain syntax.
  llvm::StringRef name;
  /// The operator that stands for it in plain syntax, if any.
  llvm::StringRef infix = {};
  /// The LaTeX command that is followed by its arguments, such as `\max`, if there is one.
  llvm::StringRef latex = {};
  unsigned arity = 1;
  /// The last argument may be one scalar for all elements.
  bool broadcastsScalar = false;
  /// For each argument, whether the value is zero wherever that argument is.
  std::array<bool, 3> keepsZerosOf = {};
  Sign sign = Sign::Unknown;
  /// The op of `arith` or `math` that computes one element. Without one, `createScalarOp` spells
  /// the function out.
  llvm::StringRef scalarOp = {};
  /// Its value is 1 if it holds and 0 if not. The `scalarOp` of a comparison is a predicate of
  /// `arith.cmpf`.
  bool isCondition = false;
  /// The C++ function that does, in which `{}` is the element type. Empty if C++ has an operator.
  llvm::StringRef cpp = {};
  /// Whether `texc/functions.hpp` has it under the same name.
  bool isVectorised = false;
  Evaluator evaluate;
  /// The partial derivative by each argument, where it exists.
  std::vector<Formula> (*differentiate)();

  /// Whether it maps tensors that share a pattern of zeros to one with that pattern.
  bool keepsZeros() const { return keepsZerosOf[0] && (arity == 1 || keepsZerosOf[1]); }
  bool operator==(const Function &other) const { return name == other.name; }

  /// The functions that the compiler itself introduces, or has rules for.
  static const Function &Multiply, &Divide, &Power, &Sqrt, &Abs, &Max, &Sigmoid, &Signum, &Where;
};

llvm::ArrayRef<Function> getFunctions();

/// The function whose `column` is `text`, as in `findFunction("\\max", &Function::latex)`, or null.
const Function *findFunction(llvm::StringRef text,
                             llvm::StringRef Function::*column = &Function::name);

} // namespace texc::algebra
