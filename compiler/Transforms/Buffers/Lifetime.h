// When a function reads and writes its buffers.
#pragma once

#include "mlir/IR/Operation.h"

#include <map>

namespace texc::buffers {

/// The ops numbered from `begin` up to `end`. An op is numbered just before those that it encloses.
struct Interval {
  unsigned begin = 0;
  unsigned end = 0;
};

/// The accesses to every buffer of a function, in program order. One buffer may have thousands, so
/// a query takes logarithmic time, and a pass makes its changes through this class instead of
/// building another. An access to a `kernel.view` counts for the whole array.
class Lifetimes {
  using Accesses = std::map<unsigned, mlir::Operation *>;

  static auto slice(const Accesses &accesses, Interval when) {
    return llvm::make_second_range(
        llvm::make_range(accesses.lower_bound(when.begin), accesses.lower_bound(when.end)));
  }

public:
  explicit Lifetimes(mlir::Operation *function);

  /// Whether no op may keep the buffer or make an alias of it. Only then are its accesses known.
  bool isTracked(mlir::Value buffer) const { return !find(buffer).escapes; }

  Interval during(mlir::Operation *op) const { return ops.at(op); }
  Interval during(mlir::Block *block) const { return blocks.at(block); }
  /// The parts of the op's block on either side of it.
  Interval before(mlir::Operation *op) const;
  Interval after(mlir::Operation *op) const;
  Interval between(mlir::Operation *first, mlir::Operation *last) const;

  /// The ops that read or write the buffer's elements, in order.
  auto getUsers(mlir::Value buffer, Interval when) const { return slice(find(buffer).all, when); }
  auto getWriters(mlir::Value buffer, Interval when) const {
    return slice(find(buffer).writes, when);
  }
  bool isUsed(mlir::Value buffer, Interval when) const { return !getUsers(buffer, when).empty(); }
  bool isWritten(mlir::Value buffer, Interval when) const {
    return !getWriters(buffer, when).empty();
  }

  void set(mlir::OpOperand &use, mlir::Value buffer);
  void replaceAllUses(mlir::Value from, mlir::Value to);
  /// Erases `op`, whose place `replacement` takes.
  void replace(mlir::Operation *op, mlir::Operation *replacement);
  void erase(mlir::Operation *op);

private:
  struct Lifetime {
    Accesses all;
    Accesses writes;
    bool escapes = false;
  };

  const Lifetime &find(mlir::Value buffer) const;
  /// Numbers `op` and what it encloses from `time` on, and returns the next number.
  unsigned number(mlir::Operation *op, unsigned time);
  void record(mlir::Operation *op);
  void forget(mlir::Operation *op);

  llvm::DenseMap<mlir::Operation *, Interval> ops;
  llvm::DenseMap<mlir::Block *, Interval> blocks;
  llvm::DenseMap<mlir::Value, Lifetime> buffers;
};

} // namespace texc::buffers
