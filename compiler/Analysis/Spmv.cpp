#include "compiler/Analysis/Spmv.h"

#include "dialects/Kernel/KernelOps.h"
#include "dialects/Kernel/Strides.h"

using namespace mlir;

namespace texc::analysis {

Attribute getRowLengthsAttr(MLIRContext *context, const hls::RowLengths &rows) {
  SmallVector<int64_t> pairs;
  for (const auto &[length, count] : rows)
    pairs.append({length, count});
  return DenseI64ArrayAttr::get(context, pairs);
}

std::optional<hls::RowLengths> readRowLengths(Attribute attribute) {
  const auto pairs = dyn_cast_if_present<DenseI64ArrayAttr>(attribute);
  if (!pairs || pairs.size() % 2 != 0 ||
      llvm::any_of(pairs.asArrayRef(), [](int64_t number) { return number < 0; }))
    return std::nullopt;
  hls::RowLengths rows;
  for (int64_t i = 0; i < pairs.size(); i += 2)
    rows[pairs[i]] += pairs[i + 1];
  return rows;
}

void setSchedules(Operation *op, ArrayRef<hls::Estimate> schedules) {
  Builder builder(op);
  SmallVector<Attribute> rows;
  for (const hls::Estimate &row : schedules) {
    NamedAttrList fields;
    fields.set("schedule", builder.getStringAttr(getKeyword(row.schedule)));
    fields.set("split", builder.getI64IntegerAttr(row.split));
    fields.set("interval", builder.getI64IntegerAttr(row.interval));
    fields.set("depth", builder.getI64IntegerAttr(row.depth));
    fields.set("cycles", builder.getI64IntegerAttr(row.cycles));
    fields.set("adders", builder.getI64IntegerAttr(row.adders));
    if (row.isChosen)
      fields.set("chosen", builder.getUnitAttr());
    rows.push_back(fields.getDictionary(op->getContext()));
  }
  op->setAttr(schedulesAttr, builder.getArrayAttr(rows));
}

std::vector<hls::Estimate> getSchedules(Operation *op) {
  const auto rows = op->getAttrOfType<ArrayAttr>(schedulesAttr);
  std::vector<hls::Estimate> schedules;
  for (const Attribute row : rows ? rows.getValue() : ArrayRef<Attribute>()) {
    const auto fields = dyn_cast<DictionaryAttr>(row);
    const auto keyword = fields ? fields.getAs<StringAttr>("schedule") : nullptr;
    const std::optional<hls::Schedule> schedule =
        keyword ? hls::parseSchedule(keyword.getValue()) : std::nullopt;
    if (!schedule || schedule == hls::Schedule::Auto || schedule == hls::Schedule::Outer)
      return {};
    const auto get = [&](StringRef name) {
      const auto number = fields.getAs<IntegerAttr>(name);
      return number ? std::max<int64_t>(number.getValue().getSExtValue(), 1) : 1;
    };
    schedules.push_back({*schedule, static_cast<int>(get("split")), get("interval"), get("depth"),
                         get("cycles"), static_cast<int>(get("adders")),
                         fields.contains("chosen")});
  }
  return schedules;
}

std::optional<hls::Estimate> getChosenSchedule(Operation *op) {
  for (const hls::Estimate &schedule : getSchedules(op))
    if (schedule.isChosen)
      return schedule;
  return std::nullopt;
}

std::optional<int> getSpmvMode(Operation *op) {
  auto loops = dyn_cast_if_present<kernel::SparseLoopsOp>(op);
  if (!loops || loops.getInputs().size() != 2 || loops.getOutputs().size() != 1 ||
      loops.getDivisor() || isa<kernel::SparseType>(loops.getInputs()[1].getType()))
    return std::nullopt;
  const algebra::IndexNames matrix = algebra::getIndexNames(loops.getInputIndices()[0]);
  const algebra::IndexNames x = algebra::getIndexNames(loops.getInputIndices()[1]);
  const algebra::IndexNames y = algebra::getIndexNames(loops.getResultIndices());
  if (matrix.size() != 2 || x.size() != 1 || y.size() != 1 || x == y)
    return std::nullopt;
  for (const int mode : {0, 1})
    if (matrix[mode] == y[0] && matrix[1 - mode] == x[0])
      return mode;
  return std::nullopt;
}

/// Whether it walks CSR or CSC along the result, as `texc::spmv` does.
static bool isSpmvByRows(Operation *op) {
  const std::optional<int> mode = getSpmvMode(op);
  if (!mode)
    return false;
  auto loops = cast<kernel::SparseLoopsOp>(op);
  const auto layout = cast<kernel::LayoutAttr>(loops.getLayouts()[0]);
  const auto format = *mode == 0 ? kernel::SparseFormat::Csr : kernel::SparseFormat::Csc;
  const auto isVector = [](Value array) {
    return isa<MemRefType>(array.getType()) && kernel::isContiguous(array);
  };
  return layout.getFormat() == format && !loops.getOrdering() && isVector(loops.getInputs()[1]) &&
         isVector(loops.getOutputs().front());
}

bool isSpmvCall(Operation *op) {
  return getChosenSchedule(op) ? getSpmvMode(op).has_value() : isSpmvByRows(op);
}

} // namespace texc::analysis
