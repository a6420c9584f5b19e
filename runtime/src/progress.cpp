#include "texc/progress.hpp"

#include <fmt/core.h>

#include <utility>

namespace texc {
namespace {

Observer &currentObserver() {
  static thread_local Observer observer;
  return observer;
}

thread_local CheckpointScope::Poll currentPoll = nullptr;

} // namespace

CheckpointScope::CheckpointScope(Poll poll) : outer_(std::exchange(currentPoll, poll)) {}

CheckpointScope::~CheckpointScope() { currentPoll = outer_; }

void checkpoint() {
  if (currentPoll)
    currentPoll();
}

ObserverScope::ObserverScope(Observer observer)
    : outer_(std::exchange(currentObserver(), std::move(observer))) {}

ObserverScope::~ObserverScope() { currentObserver() = std::move(outer_); }

void show(const char *name, double value) {
  if (const Observer &observer = currentObserver())
    observer(name, value);
  else
    fmt::print(stderr, "{} = {:.10g}\n", name, value);
}

} // namespace texc
