// Files that are kept from one run to the next, in a folder that is private to the user.
#pragma once

#include "compiler/Api/Support/Interruption.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace texc::api {

/// There are no locks. A file is made in a folder of its own, and enters the cache by one rename,
/// so runs may race or be killed at any point.
class CacheEntry {
public:
  /// The one for `key` in the subfolder `kind` of `cache`, which is as in `BuildOptions`.
  CacheEntry(const std::filesystem::path &cache, const char *kind, llvm::StringRef key,
             const char *extension);

  const std::filesystem::path &getPath() const { return path; }
  /// Nothing if it is missing or damaged.
  std::optional<std::string> read() const;
  /// `make` creates `file`, and may put whatever else it needs in `work`.
  void write(
      llvm::function_ref<void(const std::filesystem::path &file, const TemporaryFolder &work)> make)
      const;

private:
  std::filesystem::path path;
};

/// Writes to a file in a `TemporaryFolder`.
void appendTo(const std::filesystem::path &file, llvm::StringRef text);

} // namespace texc::api
