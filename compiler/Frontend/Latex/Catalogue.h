// What is known of LaTeX, and of its common classes and packages, without their files.
#pragma once

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace texc::frontend::latex {

/// A class or a package, or with no `file` LaTeX itself. The lists have spaces between their words.
struct CatalogueEntry {
  llvm::StringRef file;
  /// All the files that it loads, directly or not.
  llvm::StringRef loads;
  /// Those that it loads for some options.
  llvm::StringRef mayLoad;
  llvm::StringRef commands;
};

struct Definer {
  llvm::StringRef file;
  bool isCertain;
};

/// `file` has its extension.
const CatalogueEntry *findInCatalogue(llvm::StringRef file);

/// The files that define `command`, which has its backslash, or that may do so.
llvm::SmallVector<Definer> findDefiners(llvm::StringRef command);

bool isKernelCommand(llvm::StringRef command);

/// Whether every installation of LaTeX has `file`.
bool isAlwaysInstalled(llvm::StringRef file);

/// Whether `word` is among `words`, which have spaces or line ends between them.
bool isListed(llvm::StringRef words, llvm::StringRef word);

} // namespace texc::frontend::latex
