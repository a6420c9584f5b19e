#include "compiler/Api/Build/Toolchain.h"

#include "compiler/Api/Build/Libraries.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

#include <fmt/ranges.h>

#include <set>

#include <sys/mman.h>
#include <unistd.h>

namespace fs = std::filesystem;

namespace texc::api {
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

/// A kind of compiler: its name in messages, the variable that chooses one, and the usual ones.
struct Kind {
  const char *title;
  const char *variable;
  std::vector<const char *> usual;
  const char *advice;
};

const Kind cxx{"C++",
               "CXX",
               {TEXC_CXX_COMPILER, "c++", "clang++", "g++"},
               "g++ or clang++, as with 'apt install g++', 'dnf install gcc-c++' or "
               "'conda install cxx-compiler'"};
const Kind nvcc{"CUDA", "CUDACXX", {TEXC_CUDA_COMPILER, "nvcc"}, "NVIDIA's nvcc"};

std::vector<std::string> findCompiler(const Kind &kind, const std::string &given) {
  const std::string chosen = given.empty() ? getVariable(kind.variable) : given;
  std::vector<std::string> words = splitWords(chosen);
  if (words.empty()) {
    for (const char *name : kind.usual)
      if (const std::optional<std::string> path = findProgram(name))
        return {*path};
    throw Error(fmt::format("no {} compiler was found; install {}, or set {} to one", kind.title,
                            kind.advice, kind.variable));
  }
  // It is either a path, perhaps with spaces, or a command such as "ccache g++".
  if (const std::optional<std::string> path = findProgram(chosen))
    return {*path};
  const std::optional<std::string> path = findProgram(words.front());
  if (!path)
    throw Error(fmt::format("the {} compiler '{}'{} was not found", kind.title, chosen,
                            given.empty() ? fmt::format(", which {} names,", kind.variable) : ""));
  words.front() = *path;
  return words;
}

fs::path findHeaders(const fs::path &given, const fs::path &runtime) {
  const auto hasHeaders = [](const fs::path &folder) {
    return fs::exists(folder / "texc" / "view.hpp");
  };
  fs::path headers = given;
  if (given.empty()) {
    headers = runtime.parent_path() / TEXC_LIB_TO_INCLUDE;
    // The build tree has them here, wherever they will be installed.
    if (const fs::path beside = runtime.parent_path() / "../include"; hasHeaders(beside))
      headers = beside;
  }
  if (!hasHeaders(headers))
    throw Error(fmt::format("the runtime's headers are missing from '{}'",
                            (headers / "texc").lexically_normal().string()));
  return headers;
}

std::string readFile(const fs::path &path) {
  const auto buffer = llvm::MemoryBuffer::getFile(path.native());
  return buffer ? (*buffer)->getBuffer().str() : "";
}

} // namespace

Toolchain::Toolchain(const BuildOptions &options, const cuda::Device *gpu)
    : language((gpu ? nvcc : cxx).title), runtime(findRuntime()),
      headers(findHeaders(options.headers, runtime)) {
  if (gpu) {
    const std::string code =
        fmt::format("-gencode=arch=compute_{0},code=sm_{0}", gpu->architecture());
    command = findCompiler(nvcc, options.compiler);
    command.insert(command.end(), {"-std=c++20", "-O3", code, "--extended-lambda",
                                   "--expt-relaxed-constexpr", "-cudart=shared", "-Xcompiler=-fPIC",
                                   "-shared", "-Xlinker=-Bsymbolic-functions"});
    // nvcc takes no file whose name ends in a version.
    libraries = {"-L", runtime.parent_path(), "-l:" + findCudaRuntime().filename().string(),
                 "-l:" + runtime.filename().string()};
  } else {
    command = findCompiler(cxx, options.compiler);
    command.insert(command.end(),
                   {"-std=c++20", "-O3", "-march=native", "-ffp-contract=fast", "-fno-math-errno",
                    "-fPIC", "-shared", "-Wl,-Bsymbolic-functions"});
    libraries = {runtime};
  }
  llvm::append_range(command, splitWords(getVariable(gpu ? "TEXC_CUDAFLAGS" : "TEXC_CXXFLAGS")));
  llvm::append_range(command, options.flags);
}

std::string Toolchain::getFingerprint() const {
  std::string text = describeProcessor() + '\0' + runtime.filename().string() + '\0';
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
  arguments.insert(arguments.end(), {"-I", headers, source});
  llvm::append_range(arguments, libraries);
  arguments.insert(arguments.end(), {"-o", library});
  // The messages are kept in memory, because they may be that the disk is full.
  const int log = memfd_create("log", MFD_CLOEXEC);
  const llvm::scope_exit closeLog([&] { close(log); });
  const std::optional<std::string> failure = runChild(arguments, work, log);
  if (failure || !fs::exists(library))
    throw Error(llvm::StringRef(
                    fmt::format("the {} compiler '{}' failed on the generated code\n{}{}", language,
                                command.front(), readFile(fmt::format("/proc/self/fd/{}", log)),
                                failure.value_or("")))
                    .rtrim()
                    .str());
}

} // namespace texc::api
