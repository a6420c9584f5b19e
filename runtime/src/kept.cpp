#include "texc/kept.hpp"

#include <utility>

namespace texc {

static thread_local KeptMemory *listening = nullptr;

KeptMemory::Scope::Scope(KeptMemory *memory) : outer_(std::exchange(listening, memory)) {}

KeptMemory::Scope::~Scope() { listening = outer_; }

void KeptMemory::add(void *variable, void (*reset)(void *)) {
  if (listening)
    listening->variables_.try_emplace(variable, reset);
}

void KeptMemory::release() {
  for (const auto &[variable, reset] : std::exchange(variables_, {}))
    reset(variable);
}

} // namespace texc
