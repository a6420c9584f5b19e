// The C++ compiler that builds generated code.
#pragma once

#include "compiler/Driver/Files/Interruption.h"

#include <filesystem>
#include <string>
#include <vector>

namespace texc::driver {

class Toolchain {
public:
  /// Finds the compiler (`CXX`, or else the one that built texc, or else `c++`) and the runtime's
  /// headers. Starts no process.
  Toolchain();

  /// Text that changes with anything but the source that could change what `build` makes.
  std::string getFingerprint() const;

  /// Makes a shared object for this processor. The runtime's symbols stay undefined, to be found in
  /// the process that loads it, so there is one runtime and one pool of threads. The compiler keeps
  /// its own temporary files in `work`.
  void build(const std::filesystem::path &source, const std::filesystem::path &library,
             const TemporaryFolder &work) const;

private:
  std::vector<std::string> command;
  std::filesystem::path headers;
};

} // namespace texc::driver
