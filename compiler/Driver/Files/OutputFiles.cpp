#include "compiler/Driver/Files/OutputFiles.h"

#include "texc/view.hpp"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/raw_ostream.h"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>
#include <sstream>

#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

namespace fs = std::filesystem;

namespace texc::driver {
namespace {

using Writer = llvm::function_ref<void(std::ostream &)>;

std::error_code getLastError() { return {errno ? errno : EIO, std::generic_category()}; }

std::error_code writeAll(std::ofstream stream, Writer write) {
  if (stream) {
    write(stream);
    stream.close();
  }
  return stream ? std::error_code() : getLastError();
}

/// Opened anew, a file that the shell has redirected to would lose what it has so far.
std::error_code writeAll(int descriptor, Writer write) {
  std::ostringstream text;
  write(text);
  std::fflush(stdout);
  llvm::raw_fd_ostream stream(descriptor, /*shouldClose=*/false, /*unbuffered=*/true);
  stream << text.view();
  const std::error_code error = stream.error();
  stream.clear_error();
  return error;
}

/// As far as the user may, and the file system can.
void copyPermissions(const fs::path &from, const fs::path &to) {
  struct stat old{};
  if (stat(from.c_str(), &old) != 0)
    return;
  // What the old group was allowed must not pass to another.
  if (chown(to.c_str(), old.st_uid, old.st_gid) != 0 && chown(to.c_str(), -1, old.st_gid) != 0)
    old.st_mode &= ~S_IRWXG | ((old.st_mode & S_IRWXO) << 3);
  constexpr const char *accessList = "system.posix_acl_access";
  std::vector<char> list(1 << 16);
  if (const ssize_t size = getxattr(from.c_str(), accessList, list.data(), list.size()); size > 0)
    setxattr(to.c_str(), accessList, list.data(), size, 0);
  else
    removexattr(to.c_str(), accessList);
  chmod(to.c_str(), old.st_mode & ACCESSPERMS);
}

} // namespace

OutputFiles::Change OutputFiles::prepare(const fs::path &target, const fs::path &near) {
  try {
    const fs::path &stage =
        stages.try_emplace(target.parent_path(), near / ".texc-").first->second.getPath();
    const auto lock = deferSignals();
    for (const char *part : {"new", "old"})
      fs::create_directory(stage / part);
    return {target, stage / "new" / target.filename(), stage / "old" / target.filename()};
  } catch (const std::system_error &error) {
    checkWriting(error.code(), target);
    throw;
  }
}

void OutputFiles::add(const fs::path &path, Writer write) {
  const Destination destination(path);
  if (destination.descriptor)
    return checkWriting(writeAll(*destination.descriptor, write), path);
  if (destination.isStream)
    return checkWriting(writeAll(std::ofstream(destination.file, std::ios::binary), write), path);

  const Change change = prepare(destination.file, destination.findFolder());
  // Only here does it show that a file system takes a.npy and A.npy for one name.
  if (fs::exists(change.staged))
    throw Error(fmt::format("the output '{}' is the same file as another", path.string()));
  std::ofstream stream;
  {
    const auto lock = deferSignals();
    stream.open(change.staged, std::ios::binary);
  }
  checkWriting(writeAll(std::move(stream), write), path);
  copyPermissions(change.target, change.staged);
  changes.push_back(change);
}

void OutputFiles::add(const fs::path &path, std::string_view text) {
  add(path, [&](std::ostream &stream) { stream << text; });
}

void OutputFiles::remove(const fs::path &path) {
  const fs::path folder = fs::canonical(fs::absolute(path).parent_path());
  changes.push_back(prepare(folder / path.filename(), folder));
  changes.back().staged.clear();
}

void OutputFiles::commit() {
  const auto lock = deferSignals();
  std::error_code error;
  std::vector<std::pair<fs::path, fs::path>> moves;
  llvm::scope_exit undo([&] {
    for (const auto &[from, to] : llvm::reverse(moves))
      fs::rename(to, from, error);
  });
  const auto move = [&](const fs::path &from, const fs::path &to) {
    fs::rename(from, to, error);
    if (!error)
      moves.emplace_back(from, to);
  };

  // All old files leave before a new one comes, so that not even SIGKILL can mix them. A single
  // file is replaced in one step.
  for (const Change &change : changes) {
    if (fs::is_directory(fs::symlink_status(change.target, error)))
      checkWriting(std::make_error_code(std::errc::is_a_directory), change.target);
    if (changes.size() == 1 && !change.staged.empty())
      break;
    move(change.target, change.retired);
    if (error != std::errc::no_such_file_or_directory)
      checkWriting(error, change.target);
  }
  for (const Change &change : changes) {
    if (change.staged.empty())
      continue;
    fs::create_directories(change.target.parent_path(), error);
    if (!error)
      move(change.staged, change.target);
    checkWriting(error, change.target);
  }
  undo.release();
}

void writeOutput(const fs::path &path, std::string_view text) {
  if (path.empty() || path == "-")
    return fmt::print("{}", text);
  OutputFiles files;
  files.add(path, text);
  files.commit();
}

} // namespace texc::driver
