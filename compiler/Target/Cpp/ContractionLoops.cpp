// Prints kernel.loops.

#include "compiler/Target/Cpp/ContractionScope.h"

#include <fmt/format.h>

using namespace mlir;

namespace texc::cpp {

namespace {

class LoopsPrinter {
public:
  LoopsPrinter(Printer &printer, kernel::LoopsOp op)
      : printer(printer), op(op), scope(printer, op), type(elementType(op.getAlpha().getType())) {
    for (const std::string &index : algebra::getIndexNames(op.getOrder()))
      (scope.isSummed(index) ? summed : summed.empty() ? outer : inner).push_back(index);
  }

  void printScalar() {
    const StringRef name = op.getStepAttr() ? op.getStepAttr().getName() : "";
    const Expression value = summed.empty() ? product() : sum(printer.names.take("sum"));
    printer.defineScalar(op.getResult(0), name.empty() ? "s" : name, timesAlpha(value));
  }

  void printArray() {
    const Identifiers::Scope names(printer.names);
    // With no loop around them, local variables need a block of their own.
    const bool needsBlock = outer.empty() && !summed.empty();
    if (needsBlock)
      printer.out.open("");
    scope.open(outer, op.getParallel());
    constexpr int64_t mostLocalSums = 256;
    if (summed.empty())
      store(product());
    else if (inner.empty())
      store(sum(printer.names.take("sum")));
    else if (const int64_t count = scope.extent(inner).constant.value_or(0);
             count > 0 && count <= mostLocalSums)
      sumLocally();
    else
      sumInPlace();
    scope.close(outer, op.getParallel());
    if (needsBlock)
      printer.out.close();
  }

private:
  /// Nothing if there are no inputs.
  Expression product() const {
    Expression result;
    for (const kernel::IndexedArray &input : scope.inputs)
      result = result.text.empty() ? scope.element(input) : result * scope.element(input);
    return result;
  }

  Expression timesAlpha(const Expression &value) const {
    if (value.text.empty())
      return printer.scalar(op.getAlpha());
    if (isConstant(op.getAlpha(), 1))
      return value;
    return isConstant(op.getAlpha(), -1) ? -value : printer.scalar(op.getAlpha()) * value;
  }

  /// beta times the output's element, for a beta that is not the constant 0.
  Expression oldValue() {
    const Expression element = scope.element(scope.output);
    const Expression beta = printer.scalar(op.getBeta());
    Operation *source = op.getBeta().getDefiningOp();
    if (source && source->hasTrait<OpTrait::ConstantLike>())
      return beta * element;
    return {call("texc::scaled", {beta.text, element.text})};
  }

  void assign(StringRef how, const Expression &value) {
    printer.out.line(
        fmt::format("{} {} {};", scope.element(scope.output).text, how.str(), value.text));
  }

  void addToOutput(const Expression &value) {
    if (isConstant(op.getAlpha(), -1) && !value.text.empty())
      assign("-=", value);
    else
      assign("+=", timesAlpha(value));
  }

  void store(const Expression &value) {
    if (isConstant(op.getBeta(), 0))
      assign("=", timesAlpha(value));
    else if (isConstant(op.getBeta(), 1))
      addToOutput(value);
    else
      assign("=", timesAlpha(value) + oldValue());
  }

  /// Opens `head function(extent, [&](texc::Index counter) {`.
  void openSum(StringRef head, StringRef function, const std::string &index) {
    printer.out.open(fmt::format("{} {}({}, [&](texc::Index {})", head.str(), function.str(),
                                 scope.extent(index).text, scope.counter(index)));
  }

  void closeSum(const Expression &term) {
    printer.out.line("return " + term.text + ";");
    printer.out.close(");");
  }

  /// Whether a sum over `indices` may have too many terms to be added up in f32.
  bool isLong(IndexRange indices) const {
    constexpr int64_t mostTerms = 256;
    return type == "float" && scope.extent(indices).constant.value_or(mostTerms + 1) > mostTerms;
  }

  /// Declares `variable` as the sum of the product over `indices`.
  void declareSum(const std::string &variable, IndexRange indices) {
    constexpr int64_t shortestVectorized = 32;
    const bool isVectorized =
        scope.extent(indices.back()).constant.value_or(shortestVectorized) >= shortestVectorized;
    printer.out.line(fmt::format(
        "{} {} = 0;", isLong(indices.drop_back(isVectorized)) ? "double" : type, variable));
    scope.open(indices.drop_back());
    if (isVectorized) {
      openSum(variable + " +=", "texc::sumOver", indices.back());
      closeSum(product());
    } else {
      scope.open(indices.back());
      printer.out.line(fmt::format("{} += {};", variable, product().text));
      scope.close(indices.back());
    }
    scope.close(indices.drop_back());
  }

  Expression sum(const std::string &variable) {
    const Identifiers::Scope names(printer.names);
    if (!op.getParallel() || !outer.empty()) {
      declareSum(variable, summed);
      return {variable};
    }
    openSum(fmt::format("const {} {} =", type, variable), "texc::parallelSumOver", summed.front());
    if (summed.size() == 1) {
      closeSum(product());
    } else {
      const std::string part = printer.names.take("part");
      declareSum(part, IndexRange(summed).drop_front());
      closeSum({part});
    }
    return {variable};
  }

  /// Sums into a local array, which a compiler can keep in vector registers.
  void sumLocally() {
    const std::string name = printer.names.take("sums");
    std::string declarator = name;
    std::string element = name;
    std::string first = "&" + name;
    for (const std::string &index : inner) {
      first += "[0]";
      declarator += "[" + scope.extent(index).text + "]";
      element += "[" + scope.counter(index) + "]";
    }
    printer.out.line(fmt::format("{} {} = {{}};", type, declarator));
    const std::string carry = isLong(summed) ? printer.names.take("carry") : "";
    const auto printCarry = [&](const char *method) {
      if (!carry.empty())
        printer.out.line(fmt::format("{}.{}({});", carry, method, first));
    };
    if (!carry.empty())
      printer.out.line(fmt::format("texc::Carry<{}> {};", scope.extent(inner).text, carry));
    scope.open(summed);
    scope.open(inner);
    printer.out.line(fmt::format("{} += {};", element, product().text));
    scope.close(inner);
    printCarry("count");
    scope.close(summed);
    printCarry("finish");
    scope.open(inner);
    store({element});
    scope.close(inner);
  }

  void sumInPlace() {
    if (!isConstant(op.getBeta(), 1)) {
      scope.open(inner);
      assign("=", isConstant(op.getBeta(), 0) ? Expression::integer(0) : oldValue());
      scope.close(inner);
    }
    scope.open(summed);
    scope.open(inner);
    addToOutput(product());
    scope.close(inner);
    scope.close(summed);
  }

  Printer &printer;
  mutable kernel::LoopsOp op;
  ContractionScope scope;
  std::string type;
  /// The loops over the output's indices around the summed ones, and those within them.
  algebra::IndexNames outer;
  algebra::IndexNames summed;
  algebra::IndexNames inner;
};

} // namespace

void printLoops(Printer &printer, kernel::LoopsOp op) {
  if (op.getOutputs().empty())
    LoopsPrinter(printer, op).printScalar();
  else
    LoopsPrinter(printer, op).printArray();
}

} // namespace texc::cpp
