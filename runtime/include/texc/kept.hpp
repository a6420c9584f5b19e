// Lets a host that calls many functions take back the memory that they keep between calls.
#pragma once

#include <cstddef>
#include <map>
#include <memory>

namespace texc {

/// The variables of one function on one thread.
class KeptMemory {
public:
  /// Hears of those that this thread's calls name, until it is destroyed.
  class Scope {
  public:
    /// Null hears of none.
    explicit Scope(KeptMemory *memory);
    Scope(const Scope &) = delete;
    Scope &operator=(const Scope &) = delete;
    ~Scope();

  private:
    KeptMemory *outer_;
  };

  /// Makes each as it was before the first call. The function must not be running on this thread.
  void release();

  static void add(void *variable, void (*reset)(void *));

private:
  std::map<void *, void (*)(void *)> variables_;
};

template <class T>
void keep(T &variable) {
  KeptMemory::add(&variable, [](void *erased) {
    std::destroy_at(static_cast<T *>(erased));
    std::construct_at(static_cast<T *>(erased));
  });
}

template <class T, std::size_t Count>
void keep(T (&variables)[Count]) {
  for (T &variable : variables)
    keep(variable);
}

} // namespace texc
