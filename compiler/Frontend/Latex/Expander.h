// From the files of a document to its tokens with every macro expanded.
#pragma once

#include "compiler/Frontend/Latex/Arguments.h"
#include "compiler/Frontend/Latex/Conditionals.h"
#include "compiler/Frontend/Latex/Files.h"
#include "compiler/Frontend/Latex/Hooks.h"
#include "compiler/Frontend/Latex/Packages.h"

#include "llvm/Support/SaveAndRestore.h"

namespace texc::frontend::latex {

/// Where the user wrote `token` or the macro that led to it, with a note for each macro between.
Diagnostics::Trace trace(const Token &token);

/// A note at its cause.
Diagnostics::Note explain(const Doubt &doubt);

[[noreturn]] void refuse(const Token &token, std::string message);

/// Carries out definitions, conditionals and `\input`, and yields all else. Throws a `Refusal` if
/// the document cannot be read to its end. The files beside this one add the commands.
class Expander {
public:
  Expander(llvm::StringRef text, TokenStorage &storage, Diagnostics &diagnostics);

  Token next();

  using Handler = std::function<void(const Token &)>;
  /// `names` has spaces between them. An expandable command acts in `\edef` and in tests too.
  void addExpandable(llvm::StringRef names, const Handler &handler);
  void addCommand(llvm::StringRef names, const Handler &handler);
  bool isPrimitive(llvm::StringRef name) const { return primitives.contains(name); }

  /// The meaning of `token`, without the alternatives with which TeX would stop at an error.
  const Macro *findUsable(const Token &token);
  /// What `\let` has made `token` stand for, or else `token`.
  Token resolve(const Token &token);
  /// The next token that cannot be expanded, resolved.
  Token takeExpanded();
  /// As `\edef` does.
  Tokens expandAll(Tokens tokens);
  /// The characters that `tokens` expand to.
  Known<llvm::StringRef> expandText(Tokens tokens, const Token &command);
  Known<llvm::StringRef> takeText(const Token &command) {
    return expandText(input.takeArgument(), command);
  }
  /// The command that is spelt by all up to `\endcsname`.
  Token takeCommandName(const Token &start);
  /// Why it is not known what TeX would make of `tokens`, which have been expanded.
  const Doubt *findUnexpanded(llvm::ArrayRef<Token> tokens, const Token &command);
  /// Counts `tokens` among those that macros have yielded.
  void charge(const Token &token, size_t tokens);
  /// Guards a recursion that passes through no expansion.
  llvm::SaveAndRestore<unsigned> nest(const Token &token);

  const Doubt *makeDoubt(const Token &cause, std::string reason);
  /// Makes all `branches` come next, each with the arguments that it would take from what follows.
  /// If `isForked`, the first is the rest of a branch that is being read.
  void pushBranches(std::vector<Tokens> branches, const Doubt *doubt, bool isForked = false);
  /// Takes `\global`, if that stood before the command at hand.
  bool takeGlobal() { return std::exchange(prefixes, {}).isGlobal; }
  llvm::StringRef save(const llvm::Twine &text) { return storage.strings.save(text); }
  /// The tokens of `text`, at the place of `place`.
  Tokens spell(llvm::StringRef text, const Token &place);

  /// How much is open, at a place to which reading may have to come back.
  Depths getDepths() const;
  void unwind(Depths depths);

  struct Prefixes {
    bool isGlobal = false;
    bool isLong = false;
    bool isProtected = false;
  } prefixes;
  /// Why the document may have ended already.
  const Doubt *endDoubt = nullptr;
  bool isOver = false;

  TokenStorage &storage;
  Diagnostics &diagnostics;
  Input input;
  Bindings bindings;

private:
  struct Primitive {
    Handler handler;
    bool isExpandable;
  };
  llvm::StringMap<Primitive> primitives;

public:
  Conditionals conditionals{*this};
  Files files{*this};
  Packages packages{*this};
  Hooks hooks{*this};
  Arguments arguments{*this};

private:
  void addExpansionCommands();
  Token step();
  /// Returns whether `token`, which cannot be expanded, is yielded.
  bool execute(Token &token);
  bool followFork(Token &token);
  bool expand(const Token &token);
  void expandMacro(const Token &token, const Macro &macro);
  void expandAfter();
  bool recover(const Refusal &refusal);

  /// At the latest macro that the user wrote.
  Depths anchor{};
  /// Whether the macro at hand has met a test that is not carried out, and so may never stop.
  bool metUnknownTest = false;
  bool isTooDeep = false;
  unsigned nesting = 0;
  size_t expandedTokens = 0;
};

} // namespace texc::frontend::latex
