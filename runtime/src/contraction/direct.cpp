#include "contraction/direct.hpp"

#include "contraction/kernels.hpp"
#include "instantiate.hpp"

#include <utility>

namespace texc::contraction {
namespace {

/// Whether some input is used only once, as the matrix of a matrix-vector product is.
bool readsOnce(const Axes &axes) {
  return std::max(volume(axes, A), volume(axes, B)) == volume(axes);
}

TileGoal directGoal(const Axes &axes, bool summedVector, Index line) {
  // Each summed point, or else each site, is a stream of loads. If nothing is read twice, there
  // should be no more of them than the hardware prefetcher can follow.
  const Index depth = std::min<Index>(volume(axes, Sum), summedVector      ? 256 * line
                                                         : readsOnce(axes) ? 8
                                                                           : 32);
  const Index outputs = summedVector ? std::max<Index>(4096 / depth, 16) : 256 * line;
  return {.budget = {outputs, 0, depth, 0},
          .oneOutputBudget = true,
          .weight = {static_cast<double>(volume(axes, A)), static_cast<double>(volume(axes, B)),
                     static_cast<double>(volume(axes, C))},
          .line = line};
}

/// Lists the sites of a box of the output, `lanes` at a time along its first axis. That axis runs
/// slowest if `shareLines`, so that consecutive sites read the same cache lines.
void listSites(Axes box, Index lanes, bool shareLines, std::vector<Site> &sites) {
  sites.assign(1, {{}, 1});
  const auto repeat = [&](const Axis &axis, Index step) {
    const std::size_t inner = sites.size();
    sites.resize(inner * ceilDiv(axis.extent, step));
    Site *next = sites.data();
    for (Index i = 0; i < axis.extent; i += step) {
      for (std::size_t source = 0; source < inner; ++source, ++next) {
        *next = sites[source];
        for (const Tensor tensor : tensors)
          next->offset[tensor] += i * axis.stride[tensor];
        if (step > 1)
          next->lanes = std::min(step, axis.extent - i);
      }
    }
  };
  if (box.empty())
    box.emplace_back();
  if (!shareLines)
    repeat(box.front(), lanes);
  for (const Axis &axis : std::span(box).subspan(1))
    repeat(axis, 1);
  if (shareLines)
    repeat(box.front(), lanes);
  sites.resize(roundUp(std::ssize(sites), siteGroup), {sites.back().offset, 0});
}

/// The points of a box of the sum.
struct Depth {
  /// If vectors lie along the sum, their axis is the first of `box`, and gets no offsets.
  void assign(Axes box, const Axis &vectorAxis) {
    vector = vectorAxis;
    if (vector.role() == Sum)
      vector.extent = std::exchange(box.front().extent, 1);
    listOffsets(box, A, a);
    listOffsets(box, B, b);
  }

  Axis vector;
  std::vector<Index> a;
  std::vector<Index> b;
};

/// The two loops over boxes. The axis of the vectors is the first of `problem`.
template <class T>
class DirectContraction {
public:
  DirectContraction(const Problem<T> &problem, Tensor leader)
      : problem_(problem), outputs_(withoutRole(problem.axes, Sum), leader),
        sums_(withRole(problem.axes, Sum), leader),
        interleaved_(problem.axes.front().role() == Batch && !readsOnce(problem.axes)),
        lines_{{{problem.a, problem.axes, A},
                {problem.b, problem.axes, B},
                {problem.c, problem.axes, C}}} {}

  void run() {
    const Index count = outputs_.count() * sums_.count();
    Step step = stepAt(0);
    for (Index number = 1; number <= count; ++number) {
      const Step next = number < count ? stepAt(number) : step;
      multiply(step, next);
      step = next;
    }
  }

private:
  struct Step {
    Offsets origin;
    ShapePair shape;
    bool startsSum;
  };

  Step stepAt(Index number) const {
    const Box output = outputs_[number / sums_.count()];
    const Box summed = sums_[number % sums_.count()];
    Step step{output.origin, {output.shape, summed.shape}, number % sums_.count() == 0};
    for (const Tensor tensor : tensors)
      step.origin[tensor] += summed.origin[tensor];
    return step;
  }

  void multiply(const Step &step, const Step &next) {
    const Axis &vector = problem_.axes.front();
    const std::span<const Site> sites = sites_.get(step.shape.first, [&](std::vector<Site> &list) {
      const Index lanes = vector.role() == Sum ? 1 : kernels_.lanes;
      listSites(outputs_.axes(step.shape.first), lanes, interleaved_, list);
    });
    const Depth &depth = depths_.get(step.shape.second, [&](Depth &fresh) {
      fresh.assign(sums_.axes(step.shape.second), vector);
    });

    // Interleaved matrices are far more streams than the hardware prefetcher can follow.
    Lookaheads<T> ahead{};
    for (const Tensor tensor : tensors)
      if (interleaved_ && next.origin[tensor] != step.origin[tensor])
        ahead[tensor] = lines_[tensor].at(next.origin[tensor], outputs_, sums_, next.shape);

    kernels_.multiplyDirect({.a = problem_.a + step.origin[A],
                             .b = problem_.b + step.origin[B],
                             .c = problem_.c + step.origin[C],
                             .vector = depth.vector,
                             .sites = sites,
                             .depthA = depth.a,
                             .depthB = depth.b,
                             .update = {problem_.alpha, step.startsSum ? problem_.beta : T{1}},
                             .ahead = ahead});
  }

  const Problem<T> &problem_;
  const Kernels<T> &kernels_ = selectKernels<T>();
  Tiling outputs_;
  Tiling sums_;
  /// Whether vectors lie across a batch of matrices.
  bool interleaved_;
  std::array<BoxLines<T>, 3> lines_;
  ShapeCache<std::vector<Site>> sites_;
  ShapeCache<Depth> depths_;
};

} // namespace

template <class T>
void contractDirect(Problem<T> problem, std::size_t vector) {
  Axes &axes = problem.axes;
  if (axes[vector].stride[A] != 1 && axes[vector].stride[B] == 1)
    problem.swapInputs();
  const bool summedVector = axes[vector].role() == Sum;
  chooseTiles(axes, directGoal(axes, summedVector, lineLength<T>));

  const Tensor leader = volume(axes, A) >= volume(axes, B) ? A : B;
  const Axis vectorAxis = axes[vector];
  axes.erase(axes.begin() + vector);
  sortByStride(axes, summedVector ? leader : C);
  axes.insert(axes.begin(), vectorAxis);
  DirectContraction<T>(problem, leader).run();
}

TEXC_INSTANTIATE(contractDirect);

} // namespace texc::contraction
