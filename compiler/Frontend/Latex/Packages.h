// The class and the packages of a document, and which commands they define.
#pragma once

#include "compiler/Frontend/Latex/Bindings.h"

namespace texc::frontend::latex {

class Expander;

/// One that is beside the document is read. Of others the catalogue may tell, and if it does not,
/// any command may be theirs. Names of files have their extensions.
class Packages {
public:
  explicit Packages(Expander &expander);

  Answer isLoaded(llvm::StringRef file, const Token &command);
  /// `options` has commas between them.
  Answer hasOptions(llvm::StringRef file, llvm::StringRef options, const Token &command);
  /// For an installed file whose definitions are not known.
  void addUnknown(llvm::StringRef file);

  /// Whether `token`, if it has this `meaning`, is defined.
  Answer isDefined(const Token &token, const Macro *meaning);
  Answer isDefined(const Token &token);
  /// Whether it is undefined or `\relax`, which are the same to LaTeX.
  Answer isVacant(const Token &token, const Macro *meaning);
  Answer isVacant(const Token &token);
  /// Whether `\providecommand` is to replace that meaning. It does for a command of an installed
  /// package that has no meaning here, since that is how a user tells it.
  bool isProvidable(const Token &token, const Macro *meaning);

  /// A fragment has none.
  bool hasClass() const { return classFile.has_value(); }
  bool isInPreamble() const { return hasClass() && !hasBegun; }
  bool isInDocument() const { return hasBegun; }
  void beginDocument() { hasBegun = true; }

private:
  using Options = std::vector<Known<llvm::StringRef>>;

  void readClass(const Token &command);
  void request(const Token &command);
  void load(llvm::StringRef file, const Token &command);
  void loadInstalled(llvm::StringRef file, const Token &command);
  void markLoaded(llvm::StringRef file);
  void addOptions(llvm::StringRef file, Known<llvm::StringRef> list);
  void processOptions(const Token &command);
  void runOptions(llvm::ArrayRef<Known<llvm::StringRef>> chosen, const Token &command);
  Answer isInstalledCommand(const Token &token);
  /// Without a message, which most questions never need.
  std::optional<bool> findLoaded(llvm::StringRef file) const;

  Expander &expander;
  std::optional<llvm::StringRef> classFile;
  bool hasBegun = false;
  /// The first of each that is neither beside the document nor in the catalogue.
  llvm::StringRef unknownClass;
  llvm::StringRef unknownFile;
  /// Those that an option of another may have loaded.
  llvm::StringSet<> maybeLoaded;
  llvm::StringSet<> local;
  /// The private names that the options of those define, and that no other package is taken to
  /// have.
  llvm::StringSet<> optionMacros;
  /// Those to which only the document has given options.
  llvm::StringSet<> loadedDirectly;
  llvm::StringMap<Options> options;
  llvm::StringMap<std::vector<llvm::StringRef>> declaredOptions;
};

} // namespace texc::frontend::latex
