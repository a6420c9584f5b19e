#include "compiler/Api/Tuning/Store.h"

#include "compiler/Planning/Kernels/Contraction/Candidates.h"
#include "texc/view.hpp"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"

#include <fmt/core.h>
#include <sqlite3.h>

namespace texc::api {

static constexpr int formatVersion = 1;
static constexpr const char *schema = R"(
CREATE TABLE timings (
  contraction TEXT NOT NULL,
  type TEXT NOT NULL,
  threads INTEGER NOT NULL,
  processor TEXT NOT NULL,
  method TEXT NOT NULL,
  seconds REAL NOT NULL,
  PRIMARY KEY (contraction, type, threads, processor, method)))";

TuningKey::TuningKey(const planning::Contraction &contraction, const planning::Machine &machine)
    : contraction(contraction.key()), type(machine.scalarBytes == 4 ? "f32" : "f64"),
      threads(machine.threads), processor(llvm::sys::getHostCPUName()) {}

class TuningStore::Statement {
public:
  Statement(const TuningStore &store, const std::string &sql) : store(store) {
    if (sqlite3_prepare_v2(store.database.get(), sql.c_str(), -1, &handle, nullptr) != SQLITE_OK)
      store.fail(sqlite3_errmsg(store.database.get()));
  }
  Statement(const Statement &) = delete;
  Statement &operator=(const Statement &) = delete;
  ~Statement() { sqlite3_finalize(handle); }

  /// Each call binds the next parameters. Texts must outlive the statement.
  Statement &bind(const std::string &text) {
    sqlite3_bind_text(handle, ++bound, text.c_str(), -1, SQLITE_STATIC);
    return *this;
  }
  Statement &bind(double number) {
    sqlite3_bind_double(handle, ++bound, number);
    return *this;
  }
  Statement &bind(const TuningKey &key) {
    return bind(key.contraction).bind(key.type).bind(key.threads).bind(key.processor);
  }

  /// Runs on to the next row, and returns whether there is one.
  bool step() {
    const int status = sqlite3_step(handle);
    if (status != SQLITE_ROW && status != SQLITE_DONE)
      store.fail(sqlite3_errmsg(store.database.get()));
    return status == SQLITE_ROW;
  }

  double number(int column) const { return sqlite3_column_double(handle, column); }
  std::string text(int column) const {
    const auto *characters = reinterpret_cast<const char *>(sqlite3_column_text(handle, column));
    return characters ? characters : "";
  }

private:
  const TuningStore &store;
  sqlite3_stmt *handle = nullptr;
  int bound = 0;
};

void TuningStore::Close::operator()(sqlite3 *database) const { sqlite3_close(database); }

void TuningStore::fail(const std::string &cause) const {
  throw Error(fmt::format("cannot use the tuning store '{}': {}", path.string(), cause));
}

void TuningStore::execute(const std::string &sql) const { Statement(*this, sql).step(); }

int TuningStore::getVersion() const {
  Statement statement(*this, "PRAGMA user_version");
  statement.step();
  return static_cast<int>(statement.number(0));
}

TuningStore::TuningStore(std::filesystem::path file) : path(std::move(file)) {
  if (path.empty())
    fail("there is no cache folder; give --tuning-store");
  // The build cache shares the default folder, and needs it to be private.
  if (path.has_parent_path())
    if (const std::error_code error = llvm::sys::fs::create_directories(
            path.parent_path().native(), /*IgnoreExisting=*/true, llvm::sys::fs::owner_all))
      fail(error.message());
  sqlite3 *handle = nullptr;
  const int status = sqlite3_open(std::filesystem::absolute(path).c_str(), &handle);
  database.reset(handle);
  if (status != SQLITE_OK)
    fail(sqlite3_errstr(status));
  constexpr int patienceInMilliseconds = 30'000;
  sqlite3_busy_timeout(handle, patienceInMilliseconds);

  if (getVersion() == 0) {
    execute("BEGIN IMMEDIATE");
    if (getVersion() == 0) { // Another writer may have come first.
      if (Statement(*this, "SELECT 1 FROM sqlite_master").step())
        fail("it is another program's database");
      execute(schema);
      execute(fmt::format("PRAGMA user_version = {}", formatVersion));
    }
    execute("COMMIT");
  }
  if (const int version = getVersion(); version != formatVersion)
    fail(fmt::format("it has format {}, and this texc knows only format {}", version,
                     formatVersion));
}

std::filesystem::path TuningStore::defaultPath() {
  llvm::SmallString<128> cache;
  if (!llvm::sys::path::cache_directory(cache))
    return {};
  return std::filesystem::path(cache.c_str()) / "texc" / "tuning.sqlite";
}

Timings TuningStore::find(const TuningKey &key) const {
  Statement rows(*this, "SELECT method, seconds FROM timings "
                        "WHERE contraction = ? AND type = ? AND threads = ? AND processor = ?");
  rows.bind(key);
  Timings timings;
  while (rows.step())
    timings[rows.text(0)] = rows.number(1);
  return timings;
}

void TuningStore::record(const TuningKey &key, const Timings &timings) {
  execute("BEGIN IMMEDIATE");
  for (const auto &[method, seconds] : timings)
    Statement(*this, "INSERT OR REPLACE INTO timings VALUES (?, ?, ?, ?, ?, ?)")
        .bind(key)
        .bind(method)
        .bind(seconds)
        .step();
  execute("COMMIT");
}

static std::optional<size_t> findFastest(const planning::Contraction &contraction,
                                         const std::vector<planning::Candidate> &candidates,
                                         const Timings &timings) {
  std::optional<size_t> fastest;
  double least = 0;
  for (auto [position, candidate] : llvm::enumerate(candidates)) {
    const auto timed = timings.find(describeCanonically(candidate.method, contraction));
    // Times taken under a forced strategy say nothing about the others.
    if (timed == timings.end() && position == 0)
      break;
    if (timed != timings.end() && (!fastest || timed->second < least)) {
      fastest = position;
      least = timed->second;
    }
  }
  return fastest;
}

planning::Advisor recallFrom(std::filesystem::path path, std::function<void(std::string)> warn) {
  struct State {
    std::optional<TuningStore> store;
    bool failed = false;
  };
  return [path = std::move(path), warn = std::move(warn), state = std::make_shared<State>()](
             const planning::Contraction &contraction,
             const std::vector<planning::Candidate> &candidates,
             const planning::Machine &machine) -> std::optional<size_t> {
    // To open an empty file would make a store of it.
    if (std::error_code ignored; state->failed || !llvm::sys::fs::exists(path.native()) ||
                                 (std::filesystem::is_regular_file(path, ignored) &&
                                  std::filesystem::is_empty(path, ignored)))
      return std::nullopt;
    try {
      if (!state->store)
        state->store.emplace(path);
      return findFastest(contraction, candidates, state->store->find({contraction, machine}));
    } catch (const Error &error) {
      warn(fmt::format("{}; planning without it", error.what()));
      state->failed = true;
      return std::nullopt;
    }
  };
}

} // namespace texc::api
