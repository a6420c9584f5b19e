// Loops whose passes run all at once.
#pragma once

#include "texc/cuda/queue.cuh"
#include "texc/parts.hpp"

namespace texc::cuda {

/// While it lives, each step on the queue is done for several problems.
class Batch {
public:
  /// The problems as a subscript that keeps its dimension, with the extent 1.
  struct Kept {
    Span problems;
  };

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

  Kept span() const { return {problems_}; }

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
  Queue &gpu_;
  Index count_;
  Index most_;
  Span problems_{0, 0};
};

namespace detail {

/// What a subscript selects for all problems together, and for the first.
auto selectAll(const auto &subscript) { return subscript; }
inline Span selectAll(Batch::Kept kept) { return kept.problems; }
inline Span selectAll(const Batch &batch) { return batch.span().problems; }

auto selectFirst(const auto &subscript) { return subscript; }
inline Span selectFirst(Batch::Kept kept) { return {kept.problems.first, 1}; }
inline Index selectFirst(const Batch &batch) { return batch.span().problems.first; }

template <class Subscript>
constexpr bool isProblem = std::same_as<Subscript, Batch> || std::same_as<Subscript, Batch::Kept>;

} // namespace detail

/// As `texc::slice`, for each problem. A `Batch` as a subscript is the problem's own position.
template <class... Subscripts>
auto slice(const char *label, const auto &array, const Subscripts &...subscripts) {
  const Views whole(array);
  texc::slice(label, whole.first(), detail::selectAll(subscripts)...);
  Index step = whole.step();
  const Index *stride = whole.strides().data();
  ((step += detail::isProblem<Subscripts> ? *stride : 0, ++stride), ...);
  return Views(part(whole.first(), detail::selectFirst(subscripts)...), step);
}

} // namespace texc::cuda
