// A handler may call almost nothing, so it wakes a thread that does the work. LLVM's own handlers
// remove only plain files, and end no process.
#include "compiler/Api/Support/Interruption.h"

#include "texc/progress.hpp"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Errno.h"

#include <atomic>
#include <csignal>
#include <cstring>
#include <set>
#include <thread>

#include <fcntl.h>
#include <pthread.h>
#include <semaphore.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace fs = std::filesystem;

namespace texc::api {
namespace {

struct Belongings {
  std::mutex mutex;
  std::set<fs::path> folders;
  /// Each child leads a process group, which its own children join.
  std::set<pid_t> groups;
};

/// Never destroyed, because the watcher outlives `main`.
Belongings &getBelongings() {
  static auto *const belongings = new Belongings();
  return *belongings;
}

// A child must not inherit the lock from a thread that it lacks.
[[gnu::constructor]] void guardForks() {
  const auto unlock = [] { getBelongings().mutex.unlock(); };
  pthread_atfork([] { getBelongings().mutex.lock(); }, unlock, unlock);
}

std::atomic<bool> mayHandleSignals;
std::atomic<int> folderCount;
std::atomic<int> caught;
sem_t wakeUp;

[[noreturn]] void dieOf(int number) {
  std::signal(number, SIG_DFL);
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, number);
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  std::raise(number);
  // The first process of a container survives that.
  _exit(128 + number);
}

void onSignal(int number) {
  caught = number;
  if (folderCount == 0)
    dieOf(number);
  sem_post(&wakeUp);
}

/// Returns once no process of the group can write any more.
void endGroup(pid_t group) {
  constexpr int patience = 100;
  kill(-group, SIGTERM);
  for (int round = 0; round < 5 * patience; ++round) {
    while (waitpid(-group, nullptr, WNOHANG) > 0) {
    }
    if (kill(-group, round < patience ? 0 : SIGKILL) != 0)
      return;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

void watch() {
  llvm::sys::RetryAfterSignal(-1, sem_wait, &wakeUp);
  Belongings &belongings = getBelongings();
  belongings.mutex.lock();
  // Orphans now come to this process, which can so wait for them.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  for (const pid_t group : belongings.groups)
    endGroup(group);
  for (const fs::path &folder : belongings.folders) {
    std::error_code ignored;
    fs::remove_all(folder, ignored);
  }
  dieOf(caught);
}

void startWatching() {
  sem_init(&wakeUp, 0, 0);
  try {
    std::thread(watch).detach();
  } catch (const std::system_error &) {
    return; // At a limit on threads, the work matters more than tidiness.
  }
  for (const int number : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGXCPU, SIGXFSZ}) {
    struct sigaction action{};
    // What the caller has us ignore, as nohup does, stays ignored.
    if (sigaction(number, nullptr, &action) != 0 || action.sa_handler != SIG_DFL)
      continue;
    action.sa_handler = onSignal;
    action.sa_flags = SA_RESTART;
    sigaction(number, &action, nullptr);
  }
}

std::vector<char *> toPointers(llvm::ArrayRef<std::string> texts) {
  std::vector<char *> pointers;
  for (const std::string &text : texts)
    pointers.push_back(const_cast<char *>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

/// Returns an `errno`, or 0.
int spawn(pid_t &child, llvm::ArrayRef<std::string> command, const fs::path &work, int log) {
  std::vector<std::string> variables{"TMPDIR=" + work.string()};
  for (char *const *variable = environ; *variable; ++variable)
    if (!llvm::StringRef(*variable).starts_with("TMPDIR="))
      variables.emplace_back(*variable);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, log, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, log, STDERR_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error = posix_spawn(&child, command.front().c_str(), &actions, &attributes,
                                toPointers(command).data(), toPointers(variables).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

} // namespace

void cleanUpOnSignals() { mayHandleSignals = true; }

std::unique_lock<std::mutex> deferSignals() {
  while (caught != 0)
    pause();
  return std::unique_lock(getBelongings().mutex);
}

TemporaryFolder::TemporaryFolder(const fs::path &prefix) {
  static std::once_flag started;
  if (mayHandleSignals)
    std::call_once(started, startWatching);
  const auto lock = deferSignals();
  std::string name = prefix.string() + "XXXXXX";
  ++folderCount;
  if (!mkdtemp(name.data())) {
    --folderCount;
    throw std::system_error(errno, std::generic_category());
  }
  path = name;
  getBelongings().folders.insert(path);
}

TemporaryFolder::~TemporaryFolder() {
  const auto lock = deferSignals();
  std::error_code ignored;
  fs::remove_all(path, ignored);
  getBelongings().folders.erase(path);
  --folderCount;
}

std::optional<std::string> runChild(llvm::ArrayRef<std::string> command,
                                    const TemporaryFolder &work, int log) {
  pid_t child = 0;
  {
    const auto lock = deferSignals();
    if (const int error = spawn(child, command, work.getPath(), log))
      return std::strerror(error);
    getBelongings().groups.insert(child);
  }
  // Until the child is reaped, no other group can get its number.
  siginfo_t end{};
  const llvm::scope_exit reap([child, unwinding = std::uncaught_exceptions()] {
    const auto lock = deferSignals();
    getBelongings().groups.erase(child);
    if (std::uncaught_exceptions() > unwinding)
      kill(-child, SIGKILL);
    llvm::sys::RetryAfterSignal(-1, waitpid, child, nullptr, 0);
  });
  while (waitid(P_PID, child, &end, WEXITED | WNOWAIT) != 0 && errno == EINTR)
    checkpoint();
  if (end.si_status == 0)
    return std::nullopt;
  return end.si_code == CLD_EXITED ? "" : strsignal(end.si_status);
}

} // namespace texc::api
