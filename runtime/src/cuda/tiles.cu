// The choice of a tile's shape, and its description for a kernel.
#include "cuda/tiles.cuh"

#include <numeric>

namespace texc::cuda {

using contraction::C;

Index tileVolume(const Axes &axes) {
  Index product = 1;
  for (const Axis &axis : axes)
    product *= axis.tile;
  return product;
}

namespace {

/// Takes the input's axes in order, the last of them in part, and then the output's likewise.
class TileChooser {
public:
  TileChooser(Axes axes, Tensor input, Index capacity, Index sector, double idleCost)
      : input_(input), capacity_(capacity), sector_(sector), idleCost_(idleCost),
        writing_(axes.size()) {
    contraction::sortByStride(axes, input);
    best_ = axes;
    std::iota(writing_.begin(), writing_.end(), 0);
    std::ranges::sort(writing_, {}, [&](std::size_t axis) { return axes[axis].stride[C]; });
    for (std::size_t last = 0; last < axes.size() && tileVolume(axes) <= capacity_; ++last) {
      tryLengths(axes, last);
      axes[last].tile = axes[last].extent;
    }
  }

  const Axes &best() const { return best_; }

private:
  void tryLengths(Axes axes, std::size_t last) {
    const Index inner = tileVolume(axes);
    const Index most = std::min(capacity_ / inner, axes[last].extent);
    for (Index length = 1, tried = 0; tried < most; length += 1 + (length / 3)) {
      tried = std::min(length, most);
      const Index before = axes[last].tile;
      cut(axes[last], tried, inner);
      if (length == 1 || axes[last].tile != before)
        fillForWriting(axes);
    }
  }

  /// Cuts `axis` into equal tiles of at most `most`, which end on whole sectors if they can.
  void cut(Axis &axis, Index most, Index inner) const {
    const Index unit = sector_ / std::gcd(inner, sector_);
    if (most < axis.extent && most >= unit)
      axis.tile = roundUp(ceilDiv(axis.extent, ceilDiv(axis.extent, most / unit * unit)), unit);
    else
      axis.tile = std::min(most, axis.extent);
  }

  void fillForWriting(const Axes &given) {
    trial_ = given;
    Index inner = 1;
    for (const std::size_t position : writing_) {
      Axis &axis = trial_[position];
      cut(axis, capacity_ / (tileVolume(trial_) / axis.tile), inner);
      if (axis.tile < axis.extent)
        break;
      inner *= axis.extent;
    }
    if (const double cost = estimate(trial_); cost < leastCost_) {
      leastCost_ = cost;
      best_ = trial_;
    }
  }

  /// Each run costs as much as a few sectors more, and each tile some of a full one's time.
  double estimate(const Axes &axes) const {
    constexpr double sectorsPerRun = 2;
    const auto length = [](const Axis &axis) {
      return static_cast<double>(axis.extent) /
             static_cast<double>(ceilDiv(axis.extent, axis.tile));
    };
    double elements = 1;
    double read = 1;
    double written = 1;
    for (std::size_t position = 0; position < axes.size(); ++position) {
      const Axis &in = axes[position];
      const Axis &out = axes[writing_[position]];
      elements *= length(in);
      read *= static_cast<double>(in.stride[input_]) == read ? length(in) : 1;
      written *= static_cast<double>(out.stride[C]) == written ? length(out) : 1;
    }
    return (idleCost_ * static_cast<double>(capacity_) / elements) +
           (sectorsPerRun * static_cast<double>(sector_) * ((1 / read) + (1 / written)));
  }

  Tensor input_;
  Index capacity_;
  Index sector_;
  double idleCost_;
  /// The positions of the axes, from the output's fastest.
  std::vector<std::size_t> writing_;
  Axes trial_;
  Axes best_;
  double leastCost_ = std::numeric_limits<double>::infinity();
};

} // namespace

Axes chooseTile(Axes axes, Tensor input, Index capacity, Index elementBytes, double idleCost) {
  constexpr Index sectorBytes = 32;
  return TileChooser(std::move(axes), input, capacity, sectorBytes / elementBytes, idleCost).best();
}

std::array<TileOrder, 2> Tiles::add(Axes axes, Tensor input, Tensor shared) {
  contraction::sortByStride(axes, shared);
  std::array<TileOrder, 2> orders{};
  auto &[reading, writing] = orders;
  int sharedStride = 1;
  for (const Axis &axis : axes) {
    const Index along = ceilDiv(axis.extent, axis.tile);
    const unsigned mark = axis.extent % axis.tile != 0 ? std::exchange(nextMark, 2 * nextMark) : 0;
    if (along > std::numeric_limits<int>::max() / count)
      throw Error("a tensor has too many tiles for one launch");
    count *= along;
    if (along > 1)
      steps[stepCount++] = {
          along,
          mark,
          {axis.tile * axis.stride[0], axis.tile * axis.stride[1], axis.tile * axis.stride[2]}};
    if (axis.tile == 1)
      continue;
    // Neighbouring threads then write from different banks.
    if (shared != C && axis.stride[C] == 1)
      sharedStride |= 1;
    const auto length = static_cast<int>(axis.tile);
    const auto lastLength = static_cast<unsigned>(axis.extent - ((along - 1) * axis.tile));
    reading.edges[reading.count++] = {length, lastLength, mark, sharedStride, axis.stride[input]};
    writing.edges[writing.count++] = {length, lastLength, mark, sharedStride, axis.stride[C]};
    sharedStride *= length;
  }
  for (TileOrder &order : orders)
    std::ranges::sort(std::span(order.edges, order.count), {}, &TileOrder::Edge::stride);
  return orders;
}

void Tiles::sortSteps(int kept) {
  std::ranges::sort(steps + kept, steps + stepCount, {}, [](const Step &step) {
    const Index read = step.stride[contraction::A];
    return read > 0 ? std::min(read, step.stride[C]) : step.stride[C];
  });
}

} // namespace texc::cuda
