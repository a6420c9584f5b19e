// How a sparse tensor is stored.
#pragma once

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <optional>

namespace texc::sparse {

enum class Format { Csr, Csc, Coo, Csf, ModeGeneric, ModeSpecific, Fcoo, Hicoo };

/// The entries are met as if the indices had been renumbered in this way.
enum class Ordering { None, Lexi, BfsMcs, Random };

/// The word for a format in the IR, such as `mode_generic`.
llvm::StringRef getKeyword(Format format);
std::optional<Format> parseFormat(llvm::StringRef keyword);
/// The word for a format in messages, such as `mode-generic`.
llvm::StringRef getTitle(Format format);

/// The word for an ordering in the IR, such as `bfs_mcs`, and its name in messages.
llvm::StringRef getKeyword(Ordering ordering);
std::optional<Ordering> parseOrdering(llvm::StringRef keyword);
llvm::StringRef getTitle(Ordering ordering);

using Modes = llvm::SmallVector<int, 6>;

/// The levels [first, end) that one loop walks together.
struct LevelGroup {
  int first;
  int end;
};

/// A format with its order of modes.
struct Layout {
  Format format = Format::Csf;
  /// The modes that locate an entry, outermost first. Each is a level.
  Modes sparse;
  /// The modes of the block of values that an entry holds; the last runs fastest.
  Modes dense = {};
  Ordering ordering = Ordering::None;

  /// CSR or CSC, whichever has the mode `outer` outermost.
  static Layout compressed(int outer);

  /// Whether the first level has a position for every index.
  bool isCompressed() const { return format == Format::Csr || format == Format::Csc; }
  /// Whether each level has its own loop, so that an index can be looked up in it.
  bool isTree() const { return isCompressed() || format == Format::Csf; }
  bool canBeReordered() const;
  llvm::SmallVector<LevelGroup> getGroups() const;

  bool operator==(const Layout &) const = default;
};

} // namespace texc::sparse
