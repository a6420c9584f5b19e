// A built function, for operands of one set of shapes.
#pragma once

#include "compiler/Api/Api.h"
#include "python/native/Values.h"

namespace texc::python {

class Variant {
public:
  /// A parameter, as each call passes it.
  struct Slot : cpp::Parameter {
    ElementType type;
    std::vector<Index> extents;
    std::vector<Index> strides;
    size_t bytes;

    /// Whether the function can take `array` as it lies.
    bool fits(PyArrayObject *array) const;
    api::Borrowed lend(void *data) const { return {data, extents.data(), strides.data()}; }
  };

  /// Builds it. Needs no GIL.
  explicit Variant(const api::Adapted &adapted);

  const std::vector<Slot> &getSlots() const { return slots; }

  /// The inputs among `values`, stored as the function takes them. Those that already are stay
  /// where they lie.
  nb::dict bind(const nb::dict &values, bool checksProperties) const;
  /// `operands` has one for each slot. The places of sparse outputs get their values.
  void run(const nb::list &operands) const;
  /// Calls the function, without the GIL.
  void call(std::span<const api::Borrowed> operands) const;

private:
  api::Signature signature;
  api::Executable executable;
  std::vector<Slot> slots;
};

} // namespace texc::python
