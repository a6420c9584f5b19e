#include "compiler/Transforms/Fusion/BlockSizes.h"

#include <cmath>

using namespace mlir;

namespace texc::fusion {
namespace {

constexpr int64_t fewestPasses = 4;
/// The rates of the caches when they are full, as multiples of that of main memory.
constexpr double speedOfL2 = 12;
constexpr double speedOfL3 = 2;
/// The part of the last cache that the blocks of one thread may fill.
constexpr double shareOfL3 = 3.0 / 16;
/// Starting to read a stretch of memory takes as long as reading three cache lines.
constexpr double bytesOfLines = 192;
/// A loop along a block takes as long to start as to run over so many more elements.
constexpr double idleLanes = 4;
constexpr double efficiencyOfLoops = 1.0 / 8;
/// The part of a chain's time that a change has to be worth.
constexpr double margin = 0.08;

/// One array in one kernel.
struct Access {
  double bytes;
  bool isSliced;
  bool isPrivate;
  /// Whether no earlier kernel has brought the same block into the cache.
  bool isFirst;
  /// The contiguous bytes for each value of the index; 0 if a block has no gaps.
  double stretch;
};

class Model {
public:
  Model(ArrayRef<Link> links, const planning::Machine &machine)
      : machine(machine), extent(links.front().count(links.front().index)),
        kernels(static_cast<double>(links.size())) {
    DenseSet<std::pair<Value, unsigned>> seen;
    for (const Link &link : links) {
      seconds += link.getStep().seconds;
      flops += link.getStep().flops;
      sumBytes += link.sums() ? link.count(link.output.indices) * machine.scalarBytes : 0;
      DenseSet<std::pair<Value, unsigned>> own;
      for (const IndexedOperand &operand : link.getArrays()) {
        const std::optional<unsigned> dimension = link.findDimension(operand);
        const std::pair key{operand.get(), dimension.value_or(operand.indices.size())};
        if (!own.insert(key).second)
          continue;
        const ArrayRef<unsigned> indices = operand.indices;
        isAlongBlocks |= dimension == 0U && link.count(indices) > extent;
        const bool hasGaps = dimension && link.count(indices.drop_front(*dimension + 1)) > 1;
        add({link.count(indices) * machine.scalarBytes, dimension.has_value(),
             isPrivate(operand.get(), links), seen.insert(key).second,
             hasGaps ? link.count(indices.take_front(*dimension)) * machine.scalarBytes : 0});
      }
    }
  }

  Tiling choose() const {
    constexpr int64_t bytesForEachRow = 1 << 15;
    const int64_t least =
        isAlongBlocks ? std::clamp<int64_t>(machine.l2Bytes / bytesForEachRow, 2, 16) : 2;
    Tiling best;
    for (int64_t block = least; static_cast<double>(block * (fewestPasses - 1)) < extent;
         block *= 2) {
      const double part = static_cast<double>(block) / extent;
      // Where the operands that every pass reads outgrow the cache, the blocks may as well.
      if (block > least && privateBytes * part > std::max(getRoom(), (allBytes - slicedBytes) / 2))
        break;
      if (const double gain = estimateGain(static_cast<double>(block)); gain > best.gain)
        best = {.block = block, .gain = gain, .bytes = slicedBytes * part};
    }
    return best;
  }

private:
  void add(const Access &access) {
    accesses.push_back(access);
    if (!access.isFirst)
      return;
    allBytes += access.bytes;
    slicedBytes += access.isSliced ? access.bytes : 0;
    privateBytes += access.isPrivate ? access.bytes : 0;
  }

  double getRoom() const { return shareOfL3 * static_cast<double>(machine.l3Bytes); }

  /// The rate of the nearest memory in which each thread can hold so many bytes.
  double getRate(double bytes) const {
    const auto near = static_cast<double>(machine.l2Bytes);
    if (bytes <= near)
      return speedOfL2 * machine.bytesPerSecond;
    if (bytes > getRoom())
      return machine.bytesPerSecond;
    return machine.bytesPerSecond /
           std::lerp(1 / speedOfL2, 1 / speedOfL3, (bytes - near) / (getRoom() - near));
  }

  double estimateGain(double block) const {
    const double passes = std::ceil(extent / block);
    const double wholeRate = getRate(allBytes / machine.threads);
    const double blockBytes = slicedBytes * block / extent;
    const double bytesForEachStart =
        std::min(bytesOfLines, static_cast<double>(machine.l2Bytes) / 64);
    double gain = -passes * kernels * machine.callSeconds;
    for (const Access &access : accesses) {
      gain += access.bytes / wholeRate;
      if (!access.isSliced)
        // Each pass reads it, and a product packs it.
        gain -= 2 * passes * access.bytes / getRate(access.bytes);
      else if (access.isFirst && !access.isPrivate)
        gain -= access.bytes / wholeRate *
                (1 + (access.stretch > 0 ? bytesForEachStart / (access.stretch * block) : 0));
      else
        gain -= access.bytes / getRate(blockBytes);
    }
    // A term is written, and then added to a partial sum.
    gain -= 4 * passes * sumBytes / getRate(sumBytes);
    const double busy = std::min(seconds, flops / efficiencyOfLoops / machine.flopsPerSecond());
    gain -= isAlongBlocks ? busy * idleLanes / block : 0;
    const double rounds = std::ceil(passes / machine.threads);
    gain -= seconds * ((rounds * machine.threads * block / extent) - 1);
    return gain + valueWorkspace();
  }

  /// Large temporaries may not fit at all. So those like the operands are worth a little time, and
  /// those that dwarf them much. Otherwise a change has to gain a margin.
  double valueWorkspace() const {
    constexpr double passesOverDwarfing = 16;
    const double operands = allBytes - privateBytes;
    const double saved = privateBytes - (fewestShares * sumBytes);
    if (saved <= getRoom() || 3 * saved <= 2 * operands)
      return -margin * seconds;
    return (2 * margin * seconds) +
           (saved > 4 * operands ? passesOverDwarfing * saved / machine.bytesPerSecond : 0);
  }

  const planning::Machine &machine;
  double extent;
  double kernels;
  double seconds = 0;
  double flops = 0;
  /// Of the results to which each block adds a term.
  double sumBytes = 0;
  /// Whether the index is the fastest of a matrix, and so that of some inner loops.
  bool isAlongBlocks = false;
  SmallVector<Access> accesses;
  double allBytes = 0;
  double slicedBytes = 0;
  double privateBytes = 0;
};

} // namespace

Tiling chooseTiling(const Chain &chain, const planning::Machine &machine) {
  Tiling best;
  for (size_t links = 2; links <= chain.links.size(); ++links)
    if (const Tiling tiling = Model(ArrayRef(chain.links).take_front(links), machine).choose();
        tiling.gain > best.gain) {
      best = tiling;
      best.links = links;
    }
  return best;
}

} // namespace texc::fusion
