// The files that a document reads.
#pragma once

#include "compiler/Frontend/Latex/Numbers.h"

#include "llvm/ADT/StringMap.h"

namespace texc::frontend::latex {

/// How many of each are open.
struct Depths {
  size_t conditionals = 0;
  size_t forks = 0;
  unsigned groups = 0;
};

/// Only files beside the document are read, so that no installation of TeX changes the result.
class Files {
public:
  explicit Files(Expander &expander);

  struct File {
    std::string path{};
    /// Of a class or a package, with its extension.
    llvm::StringRef package{};
    /// Whether it is part of one, and so has nothing for the page.
    bool isInPackage = false;
    bool isStandIns = false;
    bool areStandInsLoaded = false;
    /// Whether it has its own `\documentclass`, and ends at its `\end{document}`.
    bool isSubfile = false;
    /// Whether it ends at its `\begin{document}`.
    bool isPreamble = false;
    /// From `\AtEndOfPackage`.
    Tokens ending{};
    Depths depths{};
    /// Why an `\endinput` may have ended it.
    const Doubt *endDoubt = nullptr;
    bool hasForked = false;
    /// Those that were passed in looking ahead, before the file was opened.
    std::deque<Token> outerComments{};
    /// The category of `@` before a package.
    std::optional<Number> outerAt{};
    /// Those of the `\import`s that are being read, the innermost first.
    std::vector<std::string> folders{};
  };

  void openMain(llvm::StringRef text);
  void openStandIns(llvm::StringRef text, bool isLoaded, SMRange place);
  /// Returns whether the class or package `name` is beside the document.
  bool openPackage(llvm::StringRef name, const Token &command);
  /// What the file reads in turn is looked for first in the folder of `name`.
  void openSubfile(llvm::StringRef name, const Token &command);
  /// At the end of the innermost file. Returns false for the main one.
  bool close();
  /// Makes a branch of the rest of a file that may have ended.
  void forkIfEnded();

  File &getCurrent() { return files.back(); }
  /// The innermost class or package, or else the main file.
  File &getPackage();
  bool isMain() const { return files.size() == 1; }
  bool isInPackage() const { return files.back().isInPackage; }
  bool isInStandIns() const { return files.back().isStandIns; }
  bool areStandInsLoaded() const { return files.back().areStandInsLoaded; }

  /// After `% texc: off`, a file that is missing or in doubt is passed over.
  bool isOff = false;

  Answer exists(llvm::StringRef name, const Token &command);
  /// As `filecontents` does.
  void write(llvm::StringRef name, llvm::StringRef text, bool overwrites);

private:
  /// TeX's own `\input` looks only beside the main file, and LaTeX's first in the imports' folders.
  enum class Search { Primitive, Latex };

  llvm::StringRef getImportFolder() const;
  /// Empty if there is none.
  std::string findPath(llvm::StringRef name, llvm::ArrayRef<llvm::StringRef> extensions,
                       Search search) const;
  /// Failing that, beside the file at hand, where a user's TEXINPUTS may lead TeX.
  std::string findNeeded(llvm::StringRef name, llvm::ArrayRef<llvm::StringRef> extensions,
                         Search search) const;
  /// `folder` is that of an import.
  void openInput(llvm::StringRef name, const Token &command, Search search,
                 llvm::StringRef folder = "");
  void open(File file, llvm::StringRef name, const Token &command);
  void enter(File file);
  /// Refuses a doubtful name, unless a package gives it.
  bool isSettled(Known<llvm::StringRef> name, const Token &command);
  void input(const Token &command);
  void importFile(const Token &command);
  void include(const Token &command);
  /// Makes `reading` come next, unless `\includeonly` leaves out `name`.
  void pushIfIncluded(Tokens reading, Known<llvm::StringRef> name);
  void endInput();

  Expander &expander;
  std::vector<File> files;
  /// With the doubt whether they are written.
  llvm::StringMap<Known<llvm::StringRef>> written;
  std::optional<Known<llvm::StringRef>> includedOnly;
  size_t openedFiles = 0;
};

} // namespace texc::frontend::latex
