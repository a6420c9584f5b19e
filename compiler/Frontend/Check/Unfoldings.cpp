#include "compiler/Frontend/Check/Unfoldings.h"

#include "llvm/ADT/STLExtras.h"

#include <map>
#include <span>

using llvm::ArrayRef;

namespace texc::frontend {

using Kind = Node::Kind;

/// Keeps the opening of products from growing exponentially.
static constexpr size_t mostFactors = 40;

Subscripts concatenate(Subscripts first, const Subscripts &second) {
  llvm::append_range(first, second);
  return first;
}

static double countElements(const Node *node) {
  double elements = 1;
  for (const Extent &extent : node->shape.extents)
    elements *= static_cast<double>(extent.value);
  return elements;
}

std::string nameIndex(size_t number) {
  constexpr size_t letters = 18;
  return static_cast<char>('i' + (number % letters)) +
         (number < letters ? "" : std::to_string(number / letters));
}

Subscripts Contraction::addIndices(ArrayRef<Extent> more) {
  Subscripts subscripts;
  for (const Extent &extent : more) {
    subscripts.push_back(extents.size());
    extents.push_back(extent);
  }
  return subscripts;
}

/// Always safe: the factors of a product join the one around it. A sum is never opened.
bool Contraction::opens(const Node &node) const {
  if (node.isCut())
    return false;
  if (node.kind == Kind::Scale)
    return opens(*node.inputs.back());
  if (node.kind != Kind::Einsum || factors.size() + node.inputs.size() > mostFactors)
    return false;
  std::set<std::string> read;
  for (const IndexList &names : llvm::drop_end(node.indices))
    read.insert(names.begin(), names.end());
  const IndexList &result = node.indices.back();
  if (!llvm::all_of(result, [&](const std::string &name) { return read.contains(name); }))
    return false;
  const bool sums = read.size() > result.size();
  const bool grows = llvm::all_of(
      node.inputs, [&](const Node *input) { return countElements(input) < countElements(&node); });
  return (!sums && node.inputs.size() == 1) || (grows && (!sums || opensSums));
}

void Contraction::multiply(Value tensor, const Subscripts &subscripts) {
  const Node &node = *algebra.recast(tensor, {tensor.shape().extents}).node;
  if (!opens(node)) {
    factors.push_back({&node, subscripts});
    return;
  }
  if (node.kind == Kind::Scale) {
    const Node *scalar = node.inputs.front();
    if (scalar->kind != Kind::Inverse)
      factors.push_back({scalar, {}});
    const size_t first = factors.size();
    multiply({node.inputs.back(), range}, subscripts);
    if (scalar->kind != Kind::Inverse)
      return;
    // Never: putting off a division, which may then meet another. The smallest factor takes it.
    Factor &divided =
        *std::ranges::min_element(std::span(factors).subspan(first), {},
                                  [](const Factor &each) { return countElements(each.node); });
    divided.node = algebra.scale({scalar, range}, {divided.node, range}).node;
    return;
  }
  std::map<std::string, size_t> numbers;
  for (const auto &[name, number] : llvm::zip_equal(node.indices.back(), subscripts))
    numbers[name] = number;
  for (const auto &[input, names] : llvm::zip(node.inputs, node.indices)) {
    Subscripts inner;
    for (const auto &[name, extent] : llvm::zip_equal(names, input->shape.extents)) {
      if (!numbers.contains(name))
        numbers[name] = addIndices(extent).front();
      inner.push_back(numbers[name]);
    }
    multiply({input, range}, inner);
  }
}

/// Writes A[i,r]*A[i,s] as A'*A, which linear algebra can share with the program's other products.
/// Always safe: it is an order of the product.
void Contraction::takeGramMatrices(const Subscripts &result) {
  for (size_t index = 0; index < extents.size(); ++index) {
    std::vector<size_t> holders;
    for (const auto &[position, factor] : llvm::enumerate(factors))
      holders.insert(holders.end(), llvm::count(factor.subscripts, index), position);
    if (holders.size() != 2 || llvm::is_contained(result, index))
      continue;
    Factor &first = factors[holders.front()];
    const Factor &second = factors[holders.back()];
    if (first.node != second.node || first.subscripts.size() != 2 ||
        first.subscripts.front() != index || second.subscripts.front() != index ||
        first.subscripts.back() == second.subscripts.back())
      continue;
    const Value matrix{first.node, range};
    const Extent &order = matrix.shape().extents.back();
    first = {algebra
                 .make(Kind::Product, {{order, order}}, range,
                       {algebra.call("trans", matrix, range), matrix})
                 .node,
             {first.subscripts.back(), second.subscripts.back()}};
    factors.erase(factors.begin() + static_cast<std::ptrdiff_t>(holders.back()));
  }
}

Value Contraction::finish(const Subscripts &result) {
  takeGramMatrices(result);
  if (factors.size() == 1 && factors.front().subscripts == result)
    return {factors.front().node, range};
  Node einsum{Kind::Einsum, {}, range};
  Subscripts seen;
  const auto addNames = [&](const Subscripts &subscripts) {
    IndexList &names = einsum.indices.emplace_back();
    for (const size_t index : subscripts) {
      if (!llvm::is_contained(seen, index))
        seen.push_back(index);
      names.push_back(nameIndex(llvm::find(seen, index) - seen.begin()));
    }
  };
  for (const Factor &factor : factors) {
    einsum.inputs.push_back(factor.node);
    addNames(factor.subscripts);
  }
  addNames(result);
  for (const size_t index : result)
    einsum.shape.extents.push_back(extents[index]);
  return algebra.add(einsum);
}

Unfolding asUnfolding(MatrixAlgebra &algebra, Value matrix) {
  const bool isUnfolding = matrix.node->kind == Kind::Unfold;
  const Value tensor = isUnfolding ? Value{matrix.node->inputs.front(), matrix.range}
                                   : algebra.recast(matrix, {matrix.shape().extents});
  const ArrayRef<Extent> extents = tensor.shape().extents;
  const size_t rowIndices = isUnfolding ? matrix.node->mode : matrix.shape().rows().has_value();
  return {tensor, extents.take_front(rowIndices), extents.drop_front(rowIndices)};
}

static std::optional<Extent> merge(ArrayRef<Extent> group) {
  std::optional<Extent> product;
  for (const Extent &extent : group)
    product = product ? *product * extent : extent;
  return product;
}

Value unfold(MatrixAlgebra &algebra, Value tensor, size_t rowIndices) {
  const ArrayRef<Extent> rows = ArrayRef(tensor.shape().extents).take_front(rowIndices);
  const ArrayRef<Extent> columns = ArrayRef(tensor.shape().extents).drop_front(rowIndices);
  const Shape shape = Shape::matrix(merge(rows), merge(columns));
  if (rows.size() <= 1 && columns.size() <= 1)
    return algebra.recast(tensor, shape);
  return algebra.add({.kind = Kind::Unfold,
                      .shape = shape,
                      .range = tensor.range,
                      .inputs = {tensor.node},
                      .mode = rowIndices});
}

static bool isUnfolding(Value value) { return value.node->kind == Kind::Unfold; }

static bool hasSplitRows(Value value) { return isUnfolding(value) && value.node->mode > 1; }

static bool hasSplitColumns(Value value) {
  return isUnfolding(value) && value.node->inputs.front()->shape.rank() > value.node->mode + 1;
}

/// The same matrix as one that is formed, with one index for its rows and one for its columns.
static Value form(MatrixAlgebra &algebra, Value matrix) {
  return isUnfolding(matrix)
             ? algebra.add({Kind::Fold, matrix.shape(), matrix.range, matrix.node->inputs})
             : matrix;
}

/// Numbers the rows or the columns of a matrix by other indices. That takes a copy.
static void regroup(MatrixAlgebra &algebra, Unfolding &matrix, std::vector<Extent> &group,
                    const std::vector<Extent> &wanted) {
  group = wanted;
  Shape shape{matrix.rows};
  llvm::append_range(shape.extents, matrix.columns);
  matrix.tensor = algebra.add({Kind::Fold, shape, matrix.tensor.range, {matrix.tensor.node}});
}

static Value multiplyPlain(MatrixAlgebra &algebra, ArrayRef<Value> factors, SMRange range) {
  if (factors.size() == 1)
    return factors.front();
  return algebra.make(
      Kind::Product,
      Shape::matrix(factors.front().shape().rows(), factors.back().shape().columns()), range,
      factors);
}

static Value multiplyPair(MatrixAlgebra &algebra, Value first, Value second, SMRange range) {
  if (!isUnfolding(first) && !isUnfolding(second))
    return multiplyPlain(algebra, {first, second}, range);
  Unfolding left = asUnfolding(algebra, first);
  Unfolding right = asUnfolding(algebra, second);
  if (left.columns != right.rows) {
    const bool regroupsLeft = left.columns.size() < right.rows.size();
    // A sparse matrix keeps its shape, so the other one is formed to meet it.
    if ((regroupsLeft ? first : second).node->mayBeSparse)
      return multiplyPlain(algebra, {form(algebra, first), form(algebra, second)}, range);
    if (regroupsLeft)
      regroup(algebra, left, left.columns, right.rows);
    else
      regroup(algebra, right, right.rows, left.columns);
  }
  Contraction product(algebra, range);
  const Subscripts rows = product.addIndices(left.rows);
  const Subscripts inner = product.addIndices(left.columns);
  const Subscripts columns = product.addIndices(right.columns);
  product.multiply(left.tensor, concatenate(rows, inner));
  product.multiply(right.tensor, concatenate(inner, columns));
  return unfold(algebra, product.finish(concatenate(rows, columns)), rows.size());
}

/// Neighbours that meet in several indices go first, since their product is often a plain matrix.
/// Each run of plain matrices then stays one chain, for linear algebra to order.
/// Always safe: it is an order of the product.
static Value multiplyChain(MatrixAlgebra &algebra, ArrayRef<Value> factors, SMRange range) {
  std::vector<Value> joined;
  for (const Value factor : factors)
    if (!joined.empty() && hasSplitColumns(joined.back()) && hasSplitRows(factor))
      joined.back() = multiplyPair(algebra, joined.back(), factor, range);
    else
      joined.push_back(factor);

  Value product;
  for (ArrayRef<Value> rest = joined; !rest.empty();) {
    const size_t length = std::max<size_t>(rest.take_until(isUnfolding).size(), 1);
    const Value next = multiplyPlain(algebra, rest.take_front(length), range);
    product = product ? multiplyPair(algebra, product, next, range) : next;
    rest = rest.drop_front(length);
  }
  return product;
}

static Value transpose(MatrixAlgebra &algebra, const Unfolding &matrix, SMRange range) {
  Contraction permutation(algebra, range);
  const Subscripts rows = permutation.addIndices(matrix.rows);
  const Subscripts columns = permutation.addIndices(matrix.columns);
  permutation.multiply(matrix.tensor, concatenate(rows, columns));
  return unfold(algebra, permutation.finish(concatenate(columns, rows)), columns.size());
}

/// The inverse of a Kronecker product of square matrices is the product of their inverses.
/// Always safe: the condition numbers of the factors add, where they would have multiplied.
static Value invert(MatrixAlgebra &algebra, const Unfolding &matrix, SMRange range) {
  Node product = *matrix.tensor.node;
  const size_t count = matrix.rows.size();
  if (product.kind != Kind::Einsum || matrix.rows != matrix.columns ||
      product.inputs.size() != count)
    return {};
  const IndexList &result = product.indices.back();
  for (size_t mode = 0; mode < count; ++mode)
    if (!llvm::is_contained(llvm::drop_end(product.indices),
                            IndexList{result[mode], result[count + mode]}))
      return {};
  for (const Node *&factor : product.inputs)
    factor = algebra.call("inv", {factor, range}, range).node;
  return unfold(algebra, algebra.add(product), count);
}

/// Always safe: the elements and their operations are the same in another shape.
static Value applyToElements(MatrixAlgebra &algebra, Kind kind, SMRange range,
                             ArrayRef<Value> inputs) {
  const Node &first = *llvm::find_if(inputs, isUnfolding)->node;
  const Shape &shape = first.inputs.front()->shape;
  std::vector<Value> tensors;
  for (const Value input : inputs) {
    if (input.shape().rank() == 0 && (kind == Kind::Scale || kind == Kind::Maximum))
      tensors.push_back(input);
    else if (isUnfolding(input) && input.node->inputs.front()->shape == shape)
      tensors.push_back({input.node->inputs.front(), input.range});
    else
      return {};
  }
  return kind == Kind::Norm
             ? algebra.make(kind, {}, range, tensors)
             : unfold(algebra, algebra.make(kind, shape, range, tensors), first.mode);
}

Value applyToUnfoldings(MatrixAlgebra &algebra, Kind kind, const Shape &shape, SMRange range,
                        ArrayRef<Value> inputs) {
  if (llvm::none_of(inputs, isUnfolding))
    return {};
  switch (kind) {
  case Kind::Product:
    return algebra.recast(multiplyChain(algebra, inputs, range), shape);
  case Kind::Transpose:
    return transpose(algebra, asUnfolding(algebra, inputs.front()), range);
  case Kind::Inverse:
    return shape.actsAsScalar() ? Value()
                                : invert(algebra, asUnfolding(algebra, inputs.front()), range);
  case Kind::Scale:
  case Kind::Sum:
  case Kind::Multiply:
  case Kind::Divide:
  case Kind::Sqrt:
  case Kind::Abs:
  case Kind::Maximum:
  case Kind::Dense:
  case Kind::Norm:
    return applyToElements(algebra, kind, range, inputs);
  default:
    return {};
  }
}

} // namespace texc::frontend
