// A failure as a value, for code that may not throw or allocate, and the exceptions that stand for
// it elsewhere.
#pragma once

#include "texc/c/status.h"
#include "texc/view.hpp"

#include <charconv>
#include <string>
#include <string_view>

namespace texc {

/// The caller's mistake, found before anything is written.
class OperandError : public Error {
public:
  using Error::Error;
};

/// The numbers in a matrix have defeated a step. A guard answers it with another plan.
class Breakdown : public Error {
public:
  using Error::Error;
};

/// True if all went well. Its texts are literals, so it owns nothing.
struct [[nodiscard]] Status {
  struct Cause {
    /// The message, with `$` for each of the subjects in turn, and `#` for each of the numbers.
    const char *format;
    /// The operands or the expression that it is about, as the program spells them.
    std::array<const char *, 2> subjects;
    std::array<double, 4> numbers;
    /// Which problem of a batch has failed, from 1; or 0.
    Index problem;
  };

  constexpr Status() : none() {}
  constexpr Status(texc_status failure, const char *format, std::array<const char *, 2> subjects,
                   std::array<double, 4> numbers = {}, Index problem = 0)
      : code(failure), cause{format, subjects, numbers, problem} {}

  texc_status code = TEXC_OK;
  /// Only a failure has a cause, so that success costs next to nothing.
  union {
    bool none;
    Cause cause;
  };

  constexpr explicit operator bool() const { return code == TEXC_OK; }

  /// Hands each piece of the message to `write`, as a `std::string_view`.
  template <class Write>
  void describe(const Write &write) const {
    if (code == TEXC_OK)
      return;
    const auto &[format, subjects, numbers, problem] = cause;
    const auto *subject = subjects.data();
    const auto *number = numbers.data();
    for (const char &letter : std::string_view(format))
      if (letter == '$')
        write(std::string_view(*subject++));
      else if (letter == '#')
        spell(*number++, write);
      else
        write(std::string_view(&letter, 1));
    if (problem > 0) {
      write(std::string_view(", in problem "));
      spell(static_cast<double>(problem), write);
      write(std::string_view(" of the batch"));
    }
  }

  std::string message() const {
    std::string text;
    describe([&](std::string_view piece) { text += piece; });
    return text;
  }

#ifdef __cpp_exceptions
  /// Throws if it is a failure. A loop that has ended by its count is none.
  void orThrow() const {
    if (code != TEXC_OK && code != TEXC_NOT_CONVERGED) [[unlikely]]
      raise(*this);
  }
#endif

private:
  template <class Write>
  static void spell(double number, const Write &write) {
    std::array<char, 32> digits{};
    char *const first = digits.data();
    const bool isPlain = __builtin_fabs(number) >= 1 && __builtin_fabs(number) < 1e16;
    char *const last =
        isPlain ? std::to_chars(first, first + digits.size(), number, std::chars_format::fixed).ptr
                : std::to_chars(first, first + digits.size(), number).ptr;
    write(std::string_view(first, last));
  }

#ifdef __cpp_exceptions
  [[noreturn, gnu::cold, gnu::noinline]] static void raise(Status status) {
    if (status.code == TEXC_BAD_OPERAND)
      throw OperandError(status.message());
    throw Breakdown(status.message());
  }
#endif
};

} // namespace texc

/// Returns the `texc::Status` of a call, if that is a failure.
#define TEXC_TRY(...)                                                                              \
  if (const ::texc::Status texcFailure_ = (__VA_ARGS__); !texcFailure_) [[unlikely]]               \
  return texcFailure_
