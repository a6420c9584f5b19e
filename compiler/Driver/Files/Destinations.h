// Which files a command may write. It asks before it starts its work.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace texc::driver {

/// Where the bytes go that are written to a path.
struct Destination {
  explicit Destination(const std::filesystem::path &path);

  /// Absolute, and through every symbolic link, even one to a file that does not exist yet.
  std::filesystem::path file;
  /// Set for /dev/stdout and its like, whatever they stand for.
  std::optional<int> descriptor;
  /// A descriptor, a device or a pipe, which is written to and not replaced.
  bool isStream = false;

  /// The innermost folder on the way to `file` that exists.
  std::filesystem::path findFolder() const;
};

class Destinations {
public:
  /// `role` is as in "the program" or "the value of A". An output that is claimed for `owner` may
  /// replace the file.
  void addInput(const std::filesystem::path &path, std::string role, std::string owner = "");

  /// Throws if `path` is an input or another output under any name, a source file that texc did
  /// not write, or a place that cannot be written.
  void claim(const std::filesystem::path &path, llvm::StringRef owner = "");

private:
  struct Input {
    std::filesystem::path path;
    std::string role;
    std::string owner;
  };
  struct Output {
    std::filesystem::path path;
    std::filesystem::path file;
  };

  std::vector<Input> inputs;
  std::vector<Output> outputs;
};

/// For the value of `-o`. Throws if something other than a folder has the name.
void requireFolder(const std::filesystem::path &folder);

/// Throws "cannot write" if there is an `error`.
void checkWriting(std::error_code error, const std::filesystem::path &path);

} // namespace texc::driver
