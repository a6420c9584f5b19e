// What must not outlive texc: temporary folders and child processes. A program may have them go
// first when a signal such as SIGTERM ends it.
#pragma once

#include "llvm/ADT/ArrayRef.h"

#include <filesystem>
#include <mutex>
#include <optional>
#include <string>

namespace texc::api {

/// Has the next `TemporaryFolder` install the handlers that clean up, for the signals that would
/// end the process. Only the owner of the process should ask for that.
void cleanUpOnSignals();

/// While the lock is held, a signal waits. Never returns if one has come already. It has this
/// effect only while a `TemporaryFolder` exists.
std::unique_lock<std::mutex> deferSignals();

/// A private folder that goes with this object, or with the process.
class TemporaryFolder {
public:
  /// The name is `prefix` and six more characters. Throws `std::system_error`.
  explicit TemporaryFolder(const std::filesystem::path &prefix);
  TemporaryFolder(const TemporaryFolder &) = delete;
  TemporaryFolder &operator=(const TemporaryFolder &) = delete;
  ~TemporaryFolder();

  const std::filesystem::path &getPath() const { return path; }

private:
  std::filesystem::path path;
};

/// Runs `command` with no input, its messages going to the descriptor `log`, and `work` as its
/// TMPDIR. Returns why it failed, or nothing; an exit status other than 0 is an empty reason.
/// A signal that the process handles makes a `texc::checkpoint`, which may throw and so end it.
std::optional<std::string> runChild(llvm::ArrayRef<std::string> command,
                                    const TemporaryFolder &work, int log);

} // namespace texc::api
