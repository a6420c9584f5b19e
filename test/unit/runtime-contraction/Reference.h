// Random tensors in awkward layouts, and their contraction by plain loops.
#pragma once

#include "texc/contraction.hpp"

#include <cstdint>
#include <map>
#include <random>
#include <string>
#include <vector>

namespace texc::test {

using Extents = std::map<char, Index>;

enum class Storage : std::uint8_t {
  /// Column-major, from the start of a cache line.
  Aligned,
  /// Column-major, and ending where its allocation does.
  Tight,
  /// With gaps, and with some dimensions reversed.
  Strided,
  /// Column-major, from 16 bytes into a cache line, as `malloc` leaves a large array.
  Shifted
};

template <class T>
class Tensor {
public:
  Tensor(std::string indices, const Extents &sizes, Storage storage, std::mt19937 &random)
      : names_(std::move(indices)) {
    const bool strided = storage == Storage::Strided;
    Index size = strided ? 1 + (random() % 2) : 1;
    for (const char name : names_) {
      const Index extent = sizes.at(name);
      const bool reversed = strided && extent > 0 && random() % 4 == 0;
      extents_.push_back(extent);
      strides_.push_back(reversed ? -size : size);
      origin_ += reversed ? size * (extent - 1) : 0;
      size *= extent + (strided ? random() % 3 : 0);
    }
    constexpr std::size_t line = 64;
    const bool isPlaced = storage == Storage::Aligned || storage == Storage::Shifted;
    const std::size_t start = line + (storage == Storage::Shifted ? 16 : 0);
    memory.resize(size + (isPlaced ? line : 0));
    if (isPlaced)
      origin_ = (start - (reinterpret_cast<std::uintptr_t>(memory.data()) % line)) / sizeof(T);
    // Small integers make every sum exact, in whatever order it is taken.
    for (T &value : memory)
      value = static_cast<T>(static_cast<int>(random() % 9) - 4);
  }

  Indexed<T> indexed() {
    return {memory.data() + origin_, names_.size(), extents_.data(), strides_.data(),
            names_.c_str()};
  }

  Index origin() const { return origin_; }
  bool has(char name) const { return names_.find(name) != std::string::npos; }

  /// How far one step of an index moves.
  Index step(char name) const {
    Index sum = 0;
    for (std::size_t dimension = 0; dimension < names_.size(); ++dimension)
      sum += names_[dimension] == name ? strides_[dimension] : 0;
    return sum;
  }

  std::vector<T> memory;

private:
  std::string names_;
  std::vector<Index> extents_;
  std::vector<Index> strides_;
  Index origin_ = 0;
};

struct Loop {
  Index extent;
  Index a;
  Index b;
  Index c;
};

template <class Body>
void runLoops(const std::vector<Loop> &loops, std::size_t level, Index a, Index b, Index c,
              const Body &body) {
  if (level == loops.size())
    return body(a, b, c);
  const Loop &loop = loops[level];
  for (Index i = 0; i < loop.extent; ++i)
    runLoops(loops, level + 1, a + (i * loop.a), b + (i * loop.b), c + (i * loop.c), body);
}

/// What the memory of `c` should hold after c = alpha * a * b + beta * c.
template <class T>
std::vector<T> contractByLoops(T alpha, const Tensor<T> &a, const Tensor<T> &b, T beta,
                               const Tensor<T> &c, const Extents &extents) {
  std::vector<Loop> outer;
  std::vector<Loop> inner;
  for (const auto &[name, extent] : extents)
    if (a.has(name) || b.has(name) || c.has(name))
      (c.has(name) ? outer : inner).push_back({extent, a.step(name), b.step(name), c.step(name)});

  std::vector<T> result = c.memory;
  runLoops(outer, 0, a.origin(), b.origin(), c.origin(), [&](Index atA, Index atB, Index atC) {
    T sum = 0;
    runLoops(inner, 0, atA, atB, 0,
             [&](Index i, Index j, Index) { sum += a.memory[i] * b.memory[j]; });
    result[atC] = (alpha * sum) + (beta == 0 ? 0 : beta * result[atC]);
  });
  return result;
}

} // namespace texc::test
