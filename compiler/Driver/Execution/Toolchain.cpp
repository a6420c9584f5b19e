#include "compiler/Driver/Execution/Toolchain.h"

#include "texc/view.hpp"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/TargetParser/Host.h"

#include <fmt/ranges.h>

#include <set>

#include <sys/mman.h>
#include <unistd.h>

namespace fs = std::filesystem;

namespace texc::driver {
namespace {

std::string getVariable(llvm::StringRef name) {
  return llvm::sys::Process::GetEnv(name).value_or("");
}

std::vector<std::string> splitWords(llvm::StringRef text) {
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(text, words);
  return {words.begin(), words.end()};
}

std::optional<std::string> findProgram(llvm::StringRef name) {
  const llvm::ErrorOr<std::string> path = llvm::sys::findProgramByName(name);
  if (path && llvm::sys::fs::can_execute(*path))
    return *path;
  return std::nullopt;
}

std::vector<std::string> findCompiler() {
  const std::string chosen = getVariable("CXX");
  std::vector<std::string> words = splitWords(chosen);
  if (words.empty()) {
    for (const char *name : {TEXC_CXX_COMPILER, "c++", "clang++", "g++"})
      if (const std::optional<std::string> path = findProgram(name))
        return {*path};
    throw Error("no C++ compiler was found; install g++ or clang++, or set CXX to one");
  }
  // CXX is either a path, perhaps with spaces, or a command such as "ccache g++".
  if (const std::optional<std::string> path = findProgram(chosen))
    return {*path};
  const std::optional<std::string> path = findProgram(words.front());
  if (!path)
    throw Error(fmt::format("the C++ compiler '{}', which CXX names, was not found", chosen));
  words.front() = *path;
  return words;
}

/// Both the build tree and an installed one have `include` beside `bin`.
fs::path findHeaders() {
  const fs::path program = llvm::sys::fs::getMainExecutable("texc", nullptr);
  fs::path headers = program.parent_path().parent_path() / "include";
  if (!fs::exists(headers / "texc" / "view.hpp"))
    throw Error(
        fmt::format("the runtime's headers are missing from '{}'", (headers / "texc").string()));
  return headers;
}

std::string readFile(const fs::path &path) {
  const auto buffer = llvm::MemoryBuffer::getFile(path.native());
  return buffer ? (*buffer)->getBuffer().str() : "";
}

/// What `-march=native` depends on. Machines may share a home folder, and so a cache.
std::string describeProcessor() {
  std::set<std::string> features;
  for (const auto &feature : llvm::sys::getHostCPUFeatures())
    if (feature.getValue())
      features.insert(feature.getKey().str());
  return fmt::format("{} {} {}", llvm::sys::getProcessTriple(), llvm::sys::getHostCPUName().str(),
                     fmt::join(features, ","));
}

} // namespace

Toolchain::Toolchain() : command(findCompiler()), headers(findHeaders()) {
  command.insert(command.end(),
                 {"-std=c++20", "-O3", "-march=native", "-ffp-contract=fast", "-fno-math-errno",
                  "-fPIC", "-shared", "-Wl,-Bsymbolic-functions"});
  llvm::append_range(command, splitWords(getVariable("TEXC_CXXFLAGS")));
}

std::string Toolchain::getFingerprint() const {
  std::string text = describeProcessor() + '\0';
  for (const std::string &word : command) {
    text += word + '\0';
    // An upgrade changes the compiler's size or time; asking for its version would start it.
    if (const std::optional<std::string> program = findProgram(word))
      text += fmt::format("{} {} {}", fs::canonical(*program).string(), fs::file_size(*program),
                          fs::last_write_time(*program).time_since_epoch().count());
  }
  for (const char *name : {"CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "COMPILER_PATH"})
    text += getVariable(name) + '\0';
  const std::set<fs::path> files(fs::recursive_directory_iterator(headers / "texc"), {});
  for (const fs::path &file : files)
    text += file.filename().string() + '\0' + readFile(file) + '\0';
  return text;
}

void Toolchain::build(const fs::path &source, const fs::path &library,
                      const TemporaryFolder &work) const {
  std::vector<std::string> arguments = command;
  arguments.insert(arguments.end(), {"-I", headers, source, "-o", library});
  // The messages are kept in memory, because they may be that the disk is full.
  const int log = memfd_create("log", MFD_CLOEXEC);
  const llvm::scope_exit closeLog([&] { close(log); });
  const std::optional<std::string> failure = runChild(arguments, work, log);
  if (failure || !fs::exists(library))
    throw Error(
        llvm::StringRef(fmt::format("the C++ compiler '{}' failed on the generated code\n{}{}",
                                    command.front(), readFile(fmt::format("/proc/self/fd/{}", log)),
                                    failure.value_or("")))
            .rtrim()
            .str());
}

} // namespace texc::driver
