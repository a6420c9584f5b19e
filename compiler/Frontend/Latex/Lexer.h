// The tokens of TeX.
#pragma once

#include "compiler/Frontend/Diagnostics.h"

#include "llvm/Support/StringSaver.h"

#include <deque>

namespace texc::frontend::latex {

struct Doubt;
struct Macro;

struct Token {
  enum class Kind : uint8_t {
    Character,
    Command, ///< with its backslash
    Space,
    Paragraph,
    Comment, ///< what follows `% texc:`
    Begin,   ///< `\begin{text}`
    End,
    Doubt, ///< marks a place in a display at which the page may differ
    // TeX reads one of the stretches between these, and it is not known which.
    Fork,
    Branch,
    Join,
    Finish,
  };

  Kind kind = Kind::Finish;
  llvm::StringRef text{};
  SMRange range{};
  /// The use of the macro whose body holds this token.
  const Token *call = nullptr;
  /// The length of the chain of calls.
  unsigned depth = 0;
  /// Keeps TeX's own meaning, whatever the document has redefined.
  bool isFrozen = false;
  /// A character that can be defined, as `~`.
  bool isActive = false;
  /// Takes the place of the meaning that the name has.
  const Macro *meaning = nullptr;
  /// Of a `Doubt`, a `Fork`, or a command whose name is known only up to the end of `text`.
  const Doubt *doubt = nullptr;

  bool is(llvm::StringRef spelling) const { return kind <= Kind::Command && text == spelling; }
  bool isCommand() const { return kind == Kind::Command; }
  bool isDefinable() const { return isCommand() || isActive; }
  bool isBlank() const { return kind == Kind::Space || kind == Kind::Comment; }
  /// Another token at the same place.
  Token as(Kind newKind, llvm::StringRef newText) const {
    return {newKind, newText, range, call, depth};
  }
  /// The same, for a command if `spelling` has a backslash and otherwise for a character.
  Token as(llvm::StringRef spelling) const {
    return as(spelling.starts_with("\\") ? Kind::Command : Kind::Character, spelling);
  }
};

using Tokens = std::vector<Token>;

/// Something that decides what TeX does, and that the document's own files do not tell.
struct Doubt {
  Token cause;
  /// Why it is not known, and how to settle it.
  std::string reason;
};

/// What tokens point to, other than the files.
struct TokenStorage {
  std::deque<Token> calls;
  std::deque<Doubt> doubts;
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver strings{allocator};
};

/// A value, unless there is a doubt.
template <typename Value>
struct Known {
  Value value{};
  const Doubt *doubt = nullptr;

  bool is(const Value &other) const { return !doubt && value == other; }
};
using Answer = Known<bool>;

/// The category codes of TeX, in their order.
enum class Category : uint8_t {
  Escape,
  BeginGroup,
  EndGroup,
  Math,
  Column,
  EndOfLine,
  Parameter,
  Superscript,
  Subscript,
  Ignored,
  Space,
  Letter,
  Other,
  Active,
  Comment,
  Invalid,
  Verbatim, ///< not one of TeX's: a short form of `\verb`
};

Category getUsualCategory(char character);

/// Leaves out ordinary comments and the arguments of `\verb`. A token has the usual spelling of its
/// category: `{` for whatever begins a group, and `\{` for a brace that does not.
class Lexer {
public:
  using Categories = llvm::function_ref<Category(char)>;

  /// A text that is in no file needs a `place` for all its tokens.
  Lexer(llvm::StringRef text, llvm::StringSaver &strings, SMRange place = {})
      : rest(text), strings(&strings), place(place) {}

  Token next(Categories categoryOf);

  llvm::StringRef rest;

private:
  Token take(Token::Kind kind, llvm::StringRef text);
  std::optional<Token> lexSpace();
  std::optional<Token> lexComment();
  Token lexCommand(Categories categoryOf);
  Token lexCharacter(Category category);
  void skipVerbatimArgument(llvm::StringRef command);

  llvm::StringSaver *strings;
  SMRange place;
  bool skipsSpace = false;
  bool followsComment = false;
};

/// With the usual categories.
Tokens tokenize(llvm::StringRef text);

/// The tokens' texts in a row, without spaces around them.
std::string join(llvm::ArrayRef<Token> tokens);

/// Thrown for what cannot be read. It ends the equation, or for a runaway macro the document.
struct Refusal {
  SMRange range;
  /// Empty if the cause has been reported.
  std::string message;
  std::vector<Diagnostics::Note> notes{};

  void report(Diagnostics &diagnostics) const;
};

} // namespace texc::frontend::latex
