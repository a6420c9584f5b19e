#include "compiler/Frontend/Check/Fit.h"

#include "compiler/Frontend/Check/Unfoldings.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

using llvm::ArrayRef;

namespace texc::frontend {
namespace {

using Kind = Node::Kind;
using Factor = Contraction::Factor;

/// Bounds the opening of sums and products that share their operands.
constexpr size_t mostOpened = 16;

/// A term of the model that is not formed. The first indices are those of the tensor, and the
/// others are summed.
struct Term {
  Value coefficient;
  std::vector<Factor> factors;
  std::vector<Extent> extents;
};

bool isDiagonal(const Node &node) {
  return node.kind == Kind::DiagonalMatrix || node.kind == Kind::Identity;
}

/// Whether a value is sparse for certain. Only later passes know that of every value.
bool isSparse(const Node &node, int depth = 0) {
  constexpr int deepest = 6;
  if (!node.mayBeSparse || depth == deepest)
    return false;
  const auto keepsZeros = [&](const Node *input) {
    return input->shape.rank() == 0 || isDiagonal(*input) || isSparse(*input, depth + 1);
  };
  return node.kind == Kind::Multiply ? llvm::any_of(node.inputs, keepsZeros)
                                     : llvm::all_of(node.inputs, keepsZeros);
}

/// Whether a product with this factor may be dense, whatever the others are.
bool fillsIn(const Node &node) {
  return node.shape.rank() > 0 && !isDiagonal(node) && !isSparse(node);
}

class FitBuilder {
public:
  FitBuilder(MatrixAlgebra &algebra, const Shape &shape, SMRange range)
      : algebra(algebra), shape(shape), range(range) {}

  Value build(Value tensor, Value model) {
    add(algebra.number(1, range), model);
    const Value norm = algebra.call("norm", tensor, range);
    const Value rest =
        formed.empty() ? tensor
                       : algebra.sum({tensor, algebra.negate(algebra.sum(formed, range))}, range);
    const Value square = terms.empty() ? algebra.number(0, range)
                                       : multiplyOut(rest, formed.empty() ? norm : Value());
    Node fit{Kind::Fit, {}, range};
    addInput(fit, {algebra.recast(rest, {shape.extents}).node, getModes()}, 0);
    size_t summed = 0;
    for (const Term &term : terms) {
      addInput(fit, {term.coefficient.node, {}}, 0);
      for (const Factor &factor : term.factors)
        addInput(fit, factor, summed);
      summed += term.extents.size() - shape.rank();
    }
    llvm::append_values(fit.inputs, norm.node, square.node);
    return algebra.add(fit);
  }

private:
  Subscripts getModes() const {
    const auto modes = llvm::seq(shape.rank());
    return {modes.begin(), modes.end()};
  }

  /// `summed` counts the summed indices of the earlier terms.
  void addInput(Node &fit, const Factor &factor, size_t summed) const {
    fit.inputs.push_back(factor.node);
    IndexList &names = fit.indices.emplace_back();
    for (const size_t index : factor.subscripts)
      names.push_back(nameIndex(index < shape.rank() ? index : index + summed));
  }

  void add(Value coefficient, Value value) {
    const Node &node = *value.node;
    if (node.isCut())
      return formed.push_back(algebra.scale(coefficient, value));
    if (node.kind == Kind::Scale)
      return add(times(coefficient, node.inputs.front()), {node.inputs.back(), range});
    if (node.kind == Kind::Sum && terms.size() + formed.size() < mostOpened) {
      for (const Node *term : node.inputs)
        add(coefficient, {term, range});
      return;
    }
    std::optional<Term> term;
    if (shape.rank() >= 2 && node.shape == shape)
      term = node.kind == Kind::Einsum ? openEinsum(coefficient, value)
                                       : openChain(coefficient, value);
    if (term)
      terms.push_back(std::move(*term));
    else
      formed.push_back(algebra.scale(coefficient, value));
  }

  Value times(Value coefficient, const Node *scalar) const {
    return algebra.scale(coefficient, algebra.recast({scalar, range}, {}));
  }

  std::optional<Term> openEinsum(Value coefficient, Value value) const {
    Contraction product(algebra, range, /*opensSums=*/true);
    const Subscripts modes = product.addIndices(shape.extents);
    product.multiply(value, modes);
    const ArrayRef<Factor> factors = product.getFactors();
    const auto hasAllModes = [&](const Factor &factor) {
      return llvm::all_of(modes,
                          [&](size_t mode) { return llvm::is_contained(factor.subscripts, mode); });
    };
    if (llvm::any_of(factors, hasAllModes) ||
        llvm::none_of(factors, [](const Factor &factor) { return fillsIn(*factor.node); }))
      return std::nullopt;
    Term term{coefficient, {}, product.getExtents()};
    for (const auto &[node, subscripts] : factors)
      if (subscripts.empty())
        term.coefficient = times(term.coefficient, node);
      else
        term.factors.push_back({node, subscripts});
    return term;
  }

  Value transpose(Value value) const {
    return value.node->kind == Kind::Transpose ? Value{value.node->inputs.front(), range}
                                               : algebra.call("trans", value, range);
  }

  std::vector<Value> transposeChain(ArrayRef<Value> chain) const {
    std::vector<Value> reversed;
    for (const Value factor : llvm::reverse(chain))
      reversed.push_back(transpose(factor));
    return reversed;
  }

  /// Appends the matrices whose product is `node`, and multiplies its scalars into `coefficient`.
  void listChain(const Node &node, Value &coefficient, std::vector<Value> &chain) const {
    if (node.isCut())
      return chain.push_back({&node, range});
    if (node.kind == Kind::Scale && node.shape.rank() > 0) {
      coefficient = times(coefficient, node.inputs.front());
      listChain(*node.inputs.back(), coefficient, chain);
    } else if (node.kind == Kind::Transpose && node.inputs.front()->kind != Kind::Input) {
      std::vector<Value> inner;
      listChain(*node.inputs.front(), coefficient, inner);
      llvm::append_range(chain, transposeChain(inner));
    } else if (node.kind == Kind::Product && chain.size() < mostOpened) {
      for (const Node *factor : node.inputs)
        listChain(*factor, coefficient, chain);
    } else {
      chain.push_back({&node, range});
    }
  }

  Value multiplyChain(ArrayRef<Value> chain) const {
    const Shape matrix{{chain.front().shape().rowCount(), chain.back().shape().columnCount()}};
    return chain.size() == 1 ? algebra.recast(chain.front(), matrix)
                             : algebra.make(Kind::Product, matrix, range, chain);
  }

  /// A chain of matrices is cut where it is narrowest, into L*R'.
  std::optional<Term> openChain(Value coefficient, Value value) const {
    std::vector<Value> chain;
    listChain(*value.node, coefficient, chain);
    if (chain.size() < 2 ||
        llvm::none_of(chain, [](Value factor) { return fillsIn(*factor.node); }))
      return std::nullopt;
    const auto isAsWide = [&](Value factor) {
      return llvm::is_contained(shape.extents, factor.shape().rowCount());
    };
    const auto cut =
        std::ranges::min_element(chain.begin() + 1, chain.end(), {}, [&](Value factor) {
          return std::pair(factor.shape().rowCount().value, isAsWide(factor));
        });
    // The dense copy of a sparse half would be as large as the model.
    if (isAsWide(*cut) && llvm::any_of(chain, [](Value factor) { return isSparse(*factor.node); }))
      return std::nullopt;
    const Value left = multiplyChain(ArrayRef(chain).take_front(cut - chain.begin()));
    const Value right = multiplyChain(transposeChain(ArrayRef(chain).take_back(chain.end() - cut)));
    return Term{coefficient,
                {{left.node, {0, 2}}, {right.node, {1, 2}}},
                {shape.extents[0], shape.extents[1], cut->shape().rowCount()}};
  }

  /// The sum of the products of corresponding elements.
  Value innerProduct(const Term &first, const Term &second) const {
    Contraction product(algebra, range, /*opensSums=*/true);
    const Subscripts modes = product.addIndices(shape.extents);
    for (const Term *term : {&first, &second}) {
      const Subscripts own =
          concatenate(modes, product.addIndices(ArrayRef(term->extents).drop_front(shape.rank())));
      for (auto [node, subscripts] : term->factors) {
        for (size_t &index : subscripts)
          index = own[index];
        product.multiply({node, range}, subscripts);
      }
    }
    return algebra.scale(first.coefficient, algebra.scale(second.coefficient, product.finish({})));
  }

  /// |X - M|^2 as |X|^2 - 2 <X, M> + |M|^2. `norm` is that of X, if it is known.
  Value multiplyOut(Value tensor, Value norm) const {
    if (!norm)
      norm = algebra.call("norm", tensor, range);
    const Term data{algebra.number(-2, range), {{tensor.node, getModes()}}, shape.extents};
    std::vector<Value> parts{algebra.scale(norm, norm)};
    for (const auto &[position, term] : llvm::enumerate(terms)) {
      parts.push_back(innerProduct(data, term));
      parts.push_back(innerProduct(term, term));
      for (const Term &earlier : ArrayRef(terms).take_front(position))
        parts.push_back(algebra.scale(algebra.number(2, range), innerProduct(earlier, term)));
    }
    return algebra.sum(parts, range);
  }

  MatrixAlgebra &algebra;
  const Shape shape;
  const SMRange range;
  std::vector<Term> terms;
  /// The terms that are stored anyway, or are sparse. They are subtracted as written.
  std::vector<Value> formed;
};

} // namespace

Value makeFit(MatrixAlgebra &algebra, Value tensor, Value model, SMRange range) {
  if (tensor.node->kind == Kind::Unfold) {
    tensor.node = tensor.node->inputs.front();
    if (model.node->kind == Kind::Unfold && model.node->inputs.front()->shape == tensor.shape())
      model.node = model.node->inputs.front();
    else
      model = algebra.add({Kind::Fold, tensor.shape(), range, {model.node}});
  } else if (tensor.shape().rank() == 0) {
    tensor = algebra.recast(tensor, {{Extent()}});
    model = algebra.recast(model, tensor.shape());
  }
  return FitBuilder(algebra, tensor.shape(), range).build(tensor, model);
}

} // namespace texc::frontend
