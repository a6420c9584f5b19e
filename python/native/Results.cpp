#include "python/native/Results.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/MathExtras.h"

#include <nanobind/stl/vector.h>

#include <algorithm>
#include <cstring>
#include <vector>

#include <malloc.h>
#include <sys/mman.h>

namespace texc::python {
namespace {

constexpr size_t cacheLine = 64;
constexpr size_t hugePage = size_t{2} << 20;
constexpr size_t leastAligned = size_t{16} << 10;
constexpr size_t mostSpareBlocks = 2;
constexpr size_t mostSpareBytes = size_t{512} << 20;

struct Block {
  void *memory;
  size_t bytes;
};

/// The latest first. NumPy allocates and frees under the GIL, and until the process ends.
std::vector<Block> &getSpares() {
  static auto *const spares = new std::vector<Block>();
  return *spares;
}

void *allocate(void * /*context*/, size_t bytes) {
  if (bytes < hugePage)
    return std::aligned_alloc(cacheLine, llvm::alignTo(bytes, cacheLine));
  bytes = llvm::alignTo(bytes, hugePage);
  std::vector<Block> &spares = getSpares();
  if (const auto spare = std::ranges::find(spares, bytes, &Block::bytes); spare != spares.end()) {
    void *memory = spare->memory;
    spares.erase(spare);
    return memory;
  }
  void *memory = std::aligned_alloc(hugePage, bytes);
  if (memory)
    madvise(memory, bytes, MADV_HUGEPAGE);
  return memory;
}

void release(void * /*context*/, void *memory, size_t bytes) {
  bytes = llvm::alignTo(bytes, hugePage);
  // One that NumPy has resized is an ordinary block.
  if (!memory || reinterpret_cast<uintptr_t>(memory) % hugePage != 0 ||
      malloc_usable_size(memory) < bytes || bytes > mostSpareBytes)
    return std::free(memory);
  std::vector<Block> &spares = getSpares();
  spares.insert(spares.begin(), {memory, bytes});
  size_t total = 0, count = 0;
  std::erase_if(spares, [&](const Block &spare) {
    total += spare.bytes;
    const bool isExcess = ++count > mostSpareBlocks || total > mostSpareBytes;
    if (isExcess)
      std::free(spare.memory);
    return isExcess;
  });
}

PyDataMem_Handler handler{
    "texc",
    1,
    {nullptr, allocate, [](void *, size_t count, size_t each) { return std::calloc(count, each); },
     [](void *, void *memory, size_t bytes) { return std::realloc(memory, bytes); }, release}};

} // namespace

nb::object allocateResult(std::span<const npy_intp> extents, std::span<const npy_intp> strides,
                          int typeNumber, size_t bytes) {
  const auto create = [&] {
    return own(PyArray_New(&PyArray_Type, static_cast<int>(extents.size()), extents.data(),
                           typeNumber, strides.data(), nullptr, 0, 0, nullptr));
  };
  if (bytes < leastAligned)
    return create();
  static const nb::handle capsule = own(PyCapsule_New(&handler, "mem_handler", nullptr)).release();
  const nb::object outer = own(PyDataMem_SetHandler(capsule.ptr()));
  const llvm::scope_exit restore([&] { Py_XDECREF(PyDataMem_SetHandler(outer.ptr())); });
  return create();
}

void bindResults(nb::module_ &module) {
  module.def("empty", [](const std::vector<npy_intp> &extents, nb::handle dtype,
                         const std::vector<size_t> &axes) {
    const auto *type = reinterpret_cast<PyArray_Descr *>(dtype.ptr());
    std::vector<npy_intp> strides(extents.size());
    size_t bytes = PyDataType_ELSIZE(type);
    for (const size_t axis : axes) {
      strides.at(axis) = static_cast<npy_intp>(bytes);
      bytes = llvm::SaturatingMultiply<size_t>(bytes, std::max<npy_intp>(extents[axis], 1));
    }
    return allocateResult(extents, strides, type->type_num, bytes);
  });
}

} // namespace texc::python
