// What becomes of the arguments of commands that are not carried out here.
#pragma once

#include "compiler/Frontend/Latex/Bindings.h"

namespace texc::frontend::latex {

class Expander;

/// Braces after an unknown command may be its arguments. It may then carry out what they hold, in
/// a group or not, or never.
class Arguments {
public:
  explicit Arguments(Expander &expander) : expander(expander) {}

  /// For each token that is yielded, but for braces.
  void follow(const Token &token);
  /// For the group that a brace has just opened, and for one that a brace has closed.
  void open(Group &group);
  void close(const Group &group);
  void forgetOwner();

  /// Makes `code` come next, as something that `command` may carry out at any later time.
  void pushStored(const Tokens &code, const Token &command);

  /// Whether the document has defined `token` as a macro without arguments.
  bool isOwnWord(const Token &token) const;
  /// How many arguments that are not optional `token` takes, as far as that is known.
  size_t count(const Token &token) const;
  size_t count(const Macro &macro) const;
  /// Takes as many from the input as the end of any of `branches` would.
  Tokens takeFor(llvm::ArrayRef<Tokens> branches);

private:
  void embraceMacros(const Token &command);
  void doubtTarget(const Token &command);
  void doubtResult();
  void doubtName(const Token &name, const Token &command);
  void followKeys(const Token &token);
  void embraceBranch();

  Expander &expander;
  /// The command whose arguments may come next.
  std::optional<Token> owner;
  /// What ends the optional argument that is being read.
  llvm::StringRef awaited;
  /// The last characters in the argument of an unknown command, without spaces.
  std::string key;
};

} // namespace texc::frontend::latex
