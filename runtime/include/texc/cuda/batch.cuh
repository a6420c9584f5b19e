// Loops whose passes run all at once.
#pragma once

#include "texc/cuda/queue.cuh"
#include "texc/parts.hpp"

namespace texc::cuda {

/// A position for each problem of a batch. Problem k has `first` + k `slope`.
struct Positions {
  constexpr Positions(Index start, Index gain = 0) : first(start), slope(gain) {}

  friend constexpr Positions operator+(Positions a, Positions b) {
    return {a.first + b.first, a.slope + b.slope};
  }
  friend constexpr Positions operator-(Positions a, Positions b) { return a + (-1 * b); }
  friend constexpr Positions operator-(Positions a) { return -1 * a; }
  friend constexpr Positions operator*(Index factor, Positions a) {
    return {factor * a.first, factor * a.slope};
  }
  friend constexpr Positions operator*(Positions a, Index factor) { return factor * a; }

  Index first;
  Index slope;
};

/// A `Span` from each of those.
struct Spans {
  constexpr Spans(Positions firsts, Index length, Index distance)
      : first(firsts), count(length), step(distance) {}

  Positions first;
  Index count;
  Index step;
};

/// While it lives, each step on the queue is done for several problems.
class Batch {
public:
  /// At most `most` problems go together. A grid holds 65,535.
  Batch(Queue &gpu, Index count, Index most) : gpu_(gpu), count_(count), most_(most) {}
  Batch(const Batch &) = delete;
  Batch &operator=(const Batch &) = delete;
  ~Batch() { gpu_.setProblems({}); }

  /// Goes on to the next problems, unless there are none.
  bool next() {
    problems_.first += problems_.count;
    problems_.count = std::min(most_, count_ - problems_.first);
    gpu_.setProblems({problems_.count, problems_.first + 1});
    return problems_.count > 0;
  }

  Positions passes() const { return {problems_.first, 1}; }

  /// As `texc::slice`, for each problem. A subscript may also be `Positions` or `Spans`.
  auto slice(const char *label, const auto &array, const auto &...subscripts) const {
    const Views whole(array);
    const auto first = texc::slice(label, whole.first(), select(subscripts, 0)...);
    texc::slice(label, whole.first(), select(subscripts, problems_.count - 1)...);
    Index step = whole.step();
    const Index *stride = whole.strides().data();
    ((step += slopeOf(subscripts) * *stride++), ...);
    return Views(first, step);
  }

  /// As those of the queue, with one for each problem.
  template <class T, std::integral... Extents>
  Views<T, sizeof...(Extents)> workspace(std::size_t block, Extents... extents) {
    return gpu_.repeat(gpu_.workspace<T>(block, extents...));
  }
  template <class T>
  Views<T, 0> scalar(std::size_t number) {
    return gpu_.repeat(columnMajor(gpu_.scalar<T>(number)));
  }

private:
  static auto select(const auto &subscript, Index /*problem*/) { return subscript; }
  static Index select(Positions at, Index problem) { return at.first + (problem * at.slope); }
  static Span select(Spans at, Index problem) {
    return {select(at.first, problem), at.count, at.step};
  }

  static Index slopeOf(const auto & /*subscript*/) { return 0; }
  static Index slopeOf(Positions at) { return at.slope; }
  static Index slopeOf(Spans at) { return at.first.slope; }

  Queue &gpu_;
  Index count_;
  Index most_;
  Span problems_{0, 0};
};

} // namespace texc::cuda
