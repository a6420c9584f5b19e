// Whether an array that is assigned in parts needs the value that it had on entry.
#pragma once

#include "compiler/Frontend/Check/LoopVariables.h"
#include "compiler/Frontend/Check/Parts.h"

namespace texc::frontend {

/// The reads and writes of one array, in the order of the text.
class Coverage {
public:
  /// Without a region, it is to the whole array.
  void addAccess(bool isWrite, const Shape &shape, const Region *region, std::vector<Passes> loops);

  bool hasPartialWrite() const;

  /// False only if, for all sizes, each element is written before it is read and before the end.
  bool seesOldValue(const Shape &shape) const;

  struct Access {
    bool isWrite;
    bool isWhole;
    std::vector<Region::Span> spans;
    /// Those around it, outermost first.
    std::vector<Passes> loops;
  };

private:
  std::vector<Access> accesses;
};

} // namespace texc::frontend
