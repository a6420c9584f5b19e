// The C++ compiler that builds generated code.
#pragma once

#include "compiler/Api/Build/BuildOptions.h"
#include "compiler/Api/Support/Interruption.h"

#include <filesystem>
#include <string>
#include <vector>

namespace texc::api {

class Toolchain {
public:
  /// Finds the compiler, the runtime and its headers. Starts no process.
  explicit Toolchain(const BuildOptions &options);

  /// Text that changes with anything but the source that could change what `build` makes.
  std::string getFingerprint() const;

  /// Makes a shared object for this processor. It is linked to the runtime that this process has
  /// loaded, so there is one runtime and one pool of threads. The compiler keeps its own temporary
  /// files in `work`.
  void build(const std::filesystem::path &source, const std::filesystem::path &library,
             const TemporaryFolder &work) const;

private:
  std::vector<std::string> command;
  std::filesystem::path runtime;
  std::filesystem::path headers;
};

} // namespace texc::api
