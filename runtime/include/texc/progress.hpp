// What a caller learns while a function runs: the values that it shows, and where it may stop.
#pragma once

#include <cstddef>
#include <functional>

namespace texc {

using Observer = std::function<void(const char *name, double value)>;

/// While one lives, its observer receives what is shown on the calling thread. Without one,
/// `name = value` goes to standard error.
class ObserverScope {
public:
  explicit ObserverScope(Observer observer);
  ObserverScope(const ObserverScope &) = delete;
  ObserverScope &operator=(const ObserverScope &) = delete;
  ~ObserverScope();

private:
  Observer outer_;
};

void show(const char *name, double value);

/// While one lives, `poll` is called at each checkpoint that the calling thread passes. What it
/// throws ends the call, and leaves the outputs unspecified.
class CheckpointScope {
public:
  using Poll = void (*)();

  explicit CheckpointScope(Poll poll);
  CheckpointScope(const CheckpointScope &) = delete;
  CheckpointScope &operator=(const CheckpointScope &) = delete;
  ~CheckpointScope();

private:
  Poll outer_;
};

/// Stands between the steps of a function that was compiled to be interrupted.
void checkpoint();

/// The same for a loop whose passes may be too short to repay one each.
inline void checkpoint(std::ptrdiff_t pass) {
  if (pass % 64 == 63)
    checkpoint();
}

} // namespace texc
