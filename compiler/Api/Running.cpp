#include "compiler/Api/Running.h"

#include <list>

namespace texc::api {
namespace {

constexpr double negligibleBytes = 64 << 10;
/// Of all the functions but the one that is called.
constexpr double mostIdleBytes = 256 << 20;

struct Tenant {
  Entry entry;
  double bytes = 0;
  KeptMemory memory = {};
};

thread_local const Running *innermost = nullptr;
/// The latest first.
thread_local std::list<Tenant> tenants;

} // namespace

bool Running::isRunning(Entry entry) {
  const Running *call = innermost;
  while (call && call->entry != entry)
    call = call->outer;
  return call != nullptr;
}

KeptMemory *Running::admit(Entry entry, double keptBytes) {
  if (isRunning(entry))
    throw Error("a function cannot be called while this thread is in the middle of it");
  if (keptBytes < negligibleBytes)
    return nullptr;
  if (const auto own = std::ranges::find(tenants, entry, &Tenant::entry); own != tenants.end())
    tenants.splice(tenants.begin(), tenants, own);
  else
    tenants.push_front({entry});
  tenants.front().bytes = std::max(tenants.front().bytes, keptBytes);
  double idleBytes = 0;
  for (auto other = std::next(tenants.begin()); other != tenants.end();)
    if (idleBytes + other->bytes > mostIdleBytes && !isRunning(other->entry)) {
      other->memory.release();
      other = tenants.erase(other);
    } else {
      idleBytes += other++->bytes;
    }
  return &tenants.front().memory;
}

Running::Running(Entry entry, double keptBytes)
    : entry(entry), outer(innermost), scope(admit(entry, keptBytes)) {
  innermost = this;
}

Running::~Running() { innermost = outer; }

} // namespace texc::api
