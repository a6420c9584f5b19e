// A sparse operand whose element and index types are known only at run time.
#pragma once

#include "texc/cuda/device.hpp"
#include "texc/sparse/files.hpp"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <variant>

namespace texc::api {

/// Copies share their arrays, as those of a `SparseTensor` do.
class SparseValue {
public:
  /// Entry p has the value `values[p]`, and the index `indices[m][p]` in mode m.
  struct Entries {
    std::vector<std::vector<Index>> indices;
    std::vector<double> values;

    void add(std::span<const Index> subscripts, double value);
  };

  /// What a file says besides its entries.
  struct File;

  /// Entries may be unsorted, and duplicates are summed. `wide` asks for 64-bit indices.
  SparseValue(std::span<const Index> extents, ElementType type, bool wide,
              const Entries &entries = {});
  /// The elements of `array` that are not zero.
  SparseValue(const Array &array, ElementType type);
  template <class T, class I>
  explicit SparseValue(SparseTensor<T, I> typed) : tensor(std::move(typed)) {}
  static File read(const std::string &path, ElementType type, const TnsOptions &options);

  std::vector<Index> extents() const;
  Index nonzeros() const;
  /// As `texc::countFibers`.
  std::vector<Index> countFibers() const;
  double conversionSeconds() const;
  ElementType type() const;
  bool isWide() const { return tensor.index() >= 2; }

  /// Visits the entries in the order of their subscripts, the first of which changes slowest.
  void
  forEach(llvm::function_ref<void(std::span<const Index> subscripts, double value)> visit) const;

  Array toDense() const;
  /// Throws if an entry lies outside `extents`.
  void setExtents(std::span<const Index> extents);
  void setWide(bool wide);

  /// Matrix Market for a matrix, and .tns for any other order.
  void write(std::ostream &stream) const;

  /// Calls `visitor` with the `SparseTensor`.
  auto visit(const auto &visitor) const { return std::visit(visitor, tensor); }
  /// Points to the `SparseTensor`.
  void *data();
  /// A `cuda::SparseTensor` with the same entries.
  std::shared_ptr<void> upload(const cuda::Device &gpu) const;

private:
  using Tensor = std::variant<SparseTensor<float>, SparseTensor<double>,
                              SparseTensor<float, int64_t>, SparseTensor<double, int64_t>>;

  Tensor tensor;
};

struct SparseValue::File {
  SparseValue value;
  /// False if the extents are only the largest indices, so that the operand may be larger.
  bool statesExtents;
  /// As in `SparseFile`.
  int base;
  bool assumesBase;
};

} // namespace texc::api
