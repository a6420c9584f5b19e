// The limits of the language. docs/limits.md states them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace texc::frontend::limits {

/// Levels of parentheses, calls, signs and postfix operators. Bounds every recursion.
inline constexpr unsigned nesting = 200;
inline constexpr size_t loopNesting = 8;
/// Names and numbers in one statement: enough for 500 coupled-cluster terms of eight each.
inline constexpr size_t operands = 4000;
/// Of one product, which takes quadratic time to check and to order.
inline constexpr size_t factors = 2000;
/// Names, numbers and operators in one statement, once the user's functions are expanded.
inline constexpr size_t expandedParts = 20'000;
/// Of a size that is computed from run-time sizes, and of the factors of each.
inline constexpr size_t sizeTerms = 64;
/// Alternatives in the opposite of a `while` condition.
inline constexpr size_t clauses = 64;
/// Names before one `=`.
inline constexpr size_t targets = 8;
inline constexpr size_t rank = 32;
inline constexpr size_t sparseRank = 16;
inline constexpr int exponent = 32;
/// Any size, and the elements of a dense operand. A double holds every integer below it.
inline constexpr int64_t elements = int64_t{1} << 53;

namespace latex {
inline constexpr unsigned macroDepth = 1000;
/// All that the macros of one document yield.
inline constexpr size_t expandedTokens = 4'000'000;
inline constexpr size_t displayTokens = 100'000;
inline constexpr size_t files = 1000;
inline constexpr unsigned groupDepth = 5000;
/// The ways to read one product that are tried.
inline constexpr size_t readings = 2000;
/// Definitions that are moved before their uses, each needed by the one before.
inline constexpr unsigned definitionDepth = 32;
} // namespace latex

} // namespace texc::frontend::limits
