// The sparse input of a function for a GPU.
#pragma once

#include "texc/sparse/tensor.hpp"

namespace texc::cuda {
namespace detail {
template <class T, class I>
class SparseStore;

/// The entries of an intermediate. The value of each is its position among the intermediate's.
template <class I>
using Pattern = std::shared_ptr<SparseStore<double, I>>;
} // namespace detail

/// A matrix in CSR, on the device.
template <class T, class I>
struct Csr {
  Index rows;
  Index columns;
  Index entries;
  const I *offsets;
  const I *indices;
  const T *values;
};

/// Flagged coordinates, on the device. The entries are sorted, and a segment is those that share
/// their indices in the kept modes. With no kept mode there is one segment.
template <class T, class I>
struct Fcoo {
  /// The entries that one word of flags, and one thread, covers.
  static constexpr Index stretch = 32;

  Index segments;
  Index entries;
  /// By mode, and then by segment for a kept mode and by entry for any other.
  const I *indices[maxOrder];
  /// For each stretch, a bit for each entry that begins a segment, and the segments begun before.
  const std::uint32_t *flags;
  const I *segmentsBefore;
  const T *values;
};

/// A sparse tensor on the current GPU. It also keeps its entries on the host, where each format is
/// made when it is first asked for; that call waits for the copy. Copies share all of that, and the
/// const members may be called from several threads at once.
template <class T, class I = std::int32_t>
class SparseTensor {
public:
  /// Takes a tensor of the host. It borrows no arrays.
  explicit SparseTensor(const texc::SparseTensor<T, I> &host);

  /// Borrows CSR or CSC arrays on the device, which must outlive the tensor and its copies. It
  /// waits for the device, and checks them as `texc::SparseTensor` does.
  static SparseTensor borrowCompressed(Format format, Index rows, Index columns, const I *offsets,
                                       const I *indices, const T *values);

  std::span<const Index> shape() const;
  Index extent(std::size_t mode) const { return shape()[mode]; }
  Index nonzeros() const;

  /// Call this after writing to borrowed values. No other thread may be using the tensor.
  void valuesChanged();

  Csr<T, I> csr() const;
  /// As the CSR of the transpose.
  Csr<T, I> csc() const;
  Fcoo<T, I> fcoo(Modes kept) const;
  /// Those of the distinct entries, in the order of their subscripts.
  View<const T, 1> values() const;

  /// For the runtime's own use.
  detail::SparseStore<T, I> &store() const { return *store_; }
  void listArrays(const Footprint &operand, std::vector<Footprint> &arrays) const;

private:
  explicit SparseTensor(std::shared_ptr<detail::SparseStore<T, I>> store)
      : store_(std::move(store)) {}

  std::shared_ptr<detail::SparseStore<T, I>> store_;
};

/// The same, of a fixed order.
template <class T, std::size_t Rank, class I = std::int32_t>
class Sparse : public SparseTensor<T, I> {
public:
  explicit Sparse(const texc::Sparse<T, Rank, I> &host) : SparseTensor<T, I>(host) {}
  /// Throws unless `tensor` has this order.
  Sparse(const SparseTensor<T, I> &tensor) : SparseTensor<T, I>(tensor) {
    if (tensor.shape().size() != Rank)
      texc::detail::rejectOrder(tensor.shape().size(), Rank);
  }
};

template <class T, std::size_t Rank, class I>
Sparse(const texc::Sparse<T, Rank, I> &) -> Sparse<T, Rank, I>;

/// A matrix over CSR arrays on the device. Products with it read them in place, if they are sorted.
template <class T, class I>
Sparse<T, 2, I> csr(Index rows, Index columns, const I *offsets, const I *indices,
                    const T *values) {
  return SparseTensor<T, I>::borrowCompressed(Format::csr(), rows, columns, offsets, indices,
                                              values);
}

/// The same for CSC, which products with the transpose read in place.
template <class T, class I>
Sparse<T, 2, I> csc(Index rows, Index columns, const I *offsets, const I *indices,
                    const T *values) {
  return SparseTensor<T, I>::borrowCompressed(Format::csc(), rows, columns, offsets, indices,
                                              values);
}

/// Throws unless `tensor` has the given extents.
template <class T, std::size_t Rank, class I>
void checkOperand(const char *name, const Sparse<T, Rank, I> &tensor,
                  const std::type_identity_t<std::array<Index, Rank>> &extents) {
  if (!std::ranges::equal(tensor.shape(), extents))
    texc::detail::rejectShape(name, tensor.shape(), extents);
}

} // namespace texc::cuda
