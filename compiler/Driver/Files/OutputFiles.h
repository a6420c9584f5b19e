// Output files that appear whole and together, or not at all.
#pragma once

#include "compiler/Api/Support/Interruption.h"
#include "compiler/Driver/Files/Destinations.h"
#include "compiler/Driver/Support/Library.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <iosfwd>
#include <map>
#include <string_view>

namespace texc::driver {

/// Writes each file to a temporary folder near its target, and moves them all in `commit`. Without
/// a commit, even on a signal, the temporary folders go and the targets stay as they were.
class OutputFiles {
public:
  /// A stream is written at once. A file that is replaced passes on its permissions, and a link
  /// keeps pointing to the output.
  void add(const std::filesystem::path &path, llvm::function_ref<void(std::ostream &)> write);
  void add(const std::filesystem::path &path, std::string_view text);
  /// Has `commit` remove a file, or a link and not what it points to.
  void remove(const std::filesystem::path &path);
  /// Creates the folders that are missing. If it fails, it puts the old files back.
  void commit();

private:
  struct Change {
    std::filesystem::path target;
    /// Empty if the target is only removed.
    std::filesystem::path staged;
    /// Where the old file goes.
    std::filesystem::path retired;
  };

  Change prepare(const std::filesystem::path &target, const std::filesystem::path &near);

  /// By the folder of their targets.
  std::map<std::filesystem::path, TemporaryFolder> stages;
  std::vector<Change> changes;
};

/// Writes one file, or standard output if `path` is empty or "-".
void writeOutput(const std::filesystem::path &path, std::string_view text);

} // namespace texc::driver
