// The sparse input of a function.
#include "cuda/sparse_store.cuh"

namespace texc::cuda {

template <class T, class I>
SparseTensor<T, I>::SparseTensor(const texc::SparseTensor<T, I> &host)
    : store_(std::make_shared<detail::SparseStore<T, I>>(host)) {}

template <class T, class I>
SparseTensor<T, I> SparseTensor<T, I>::borrowCompressed(Format format, Index rows, Index columns,
                                                        const I *offsets, const I *indices,
                                                        const T *values) {
  currentDevice();
  if (format == Format::csc())
    std::swap(rows, columns);
  const auto store = std::make_shared<detail::SparseStore<T, I>>(
      format, Csr<T, I>{rows, columns, 0, offsets, indices, values});
  const Index entries = store->borrowed()->entries;
  checkMemory({{"the array of offsets", columnMajor(offsets, rows + 1)},
               {"the array of indices", columnMajor(indices, entries)},
               {"the array of values", columnMajor(values, entries)}});
  return SparseTensor(store);
}

template <class T, class I>
std::span<const Index> SparseTensor<T, I>::shape() const {
  return store_->host().shape();
}

template <class T, class I>
Index SparseTensor<T, I>::nonzeros() const {
  return store_->host().nonzeros();
}

template <class T, class I>
void SparseTensor<T, I>::valuesChanged() {
  store_->valuesChanged();
}

template <class T, class I>
Csr<T, I> SparseTensor<T, I>::csr() const {
  return store_->compressed(0);
}

template <class T, class I>
Csr<T, I> SparseTensor<T, I>::csc() const {
  return store_->compressed(1);
}

template <class T, class I>
Fcoo<T, I> SparseTensor<T, I>::fcoo(Modes kept) const {
  return store_->segmented(kept);
}

template <class T, class I>
View<const T, 1> SparseTensor<T, I>::values() const {
  const Fcoo<T, I> arrays = fcoo({});
  return columnMajor(arrays.values, arrays.entries);
}

template <class T, class I>
void SparseTensor<T, I>::listArrays(const Footprint &operand,
                                    std::vector<Footprint> &arrays) const {
  if (const std::optional<Csr<T, I>> &own = store_->borrowed()) {
    arrays.emplace_back(operand.name, columnMajor(own->offsets, own->rows + 1));
    arrays.emplace_back(operand.name, columnMajor(own->indices, own->entries));
    arrays.emplace_back(operand.name, columnMajor(own->values, own->entries));
  }
}

template class SparseTensor<float, std::int32_t>;
template class SparseTensor<double, std::int32_t>;
template class SparseTensor<float, std::int64_t>;
template class SparseTensor<double, std::int64_t>;

} // namespace texc::cuda
