// How generated code is built and where it is kept. Every field may be left empty.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace texc::api {

struct BuildOptions {
  /// A path, or a command such as "ccache g++". By default `CXX`, or else the compiler that built
  /// texc, or else `c++`. For a GPU those are `CUDACXX` and `nvcc`.
  std::string compiler = {};
  /// They follow texc's own flags, and those of `TEXC_CXXFLAGS` or `TEXC_CUDAFLAGS`.
  std::vector<std::string> flags = {};
  /// The folder that has texc/view.hpp. By default the one that was installed with the runtime
  /// library that is loaded.
  std::filesystem::path headers = {};
  /// It is made if it is missing, and nobody else may be able to write there. By default `texc` in
  /// the user's cache folder.
  std::filesystem::path cache = {};
  /// For a process that lives long and calls many functions. Code for a CPU then calls
  /// `texc::checkpoint` between its steps, and its workspace is freed when others need the room.
  bool isHosted = false;
};

} // namespace texc::api
