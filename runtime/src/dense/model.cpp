#include "dense/model.hpp"

#include "contraction/axes.hpp"
#include "dense/scratch.hpp"
#include "instantiate.hpp"

#include <fmt/ranges.h>

#include <cmath>
#include <limits>
#include <numeric>

namespace texc::dense {
namespace {

using contraction::splitNames;

bool has(const Labels &labels, int label) { return std::ranges::count(labels, label) > 0; }

/// Labels the indices of `factor`, and adds those that are new to `known` and to `extents`.
template <class T>
Labelled<const T> label(const Indexed<const T> &factor, std::vector<std::string_view> &known,
                        std::vector<Index> &extents) {
  Labelled<const T> array{factor.data, {}, {}};
  const std::vector<std::string_view> names = splitNames(factor.names, factor.rank);
  for (std::size_t dimension = 0; dimension < factor.rank; ++dimension) {
    const auto number =
        static_cast<int>(std::ranges::find(known, names[dimension]) - known.begin());
    if (number == std::ssize(known)) {
      known.push_back(names[dimension]);
      extents.push_back(factor.extents[dimension]);
    }
    if (extents[number] != factor.extents[dimension])
      throw Error(fmt::format("the index {} of a model has two extents", names[dimension]));
    if (!has(array.labels, number)) {
      array.labels.push_back(number);
      array.strides.push_back(0);
    }
    array.strides[std::ranges::find(array.labels, number) - array.labels.begin()] +=
        factor.strides[dimension];
  }
  return array;
}

/// Holds what an `Indexed` refers to.
template <class T>
class Operand {
public:
  Operand(const Labelled<T> &array, std::span<const Index> extents)
      : array_(array), names_(fmt::to_string(fmt::join(array.labels, ","))) {
    for (const int label : array.labels)
      extents_.push_back(extents[label]);
  }

  Indexed<T> get() const {
    return {array_.data, extents_.size(), extents_.data(), array_.strides.data(), names_.c_str()};
  }

private:
  const Labelled<T> &array_;
  std::string names_;
  std::vector<Index> extents_;
};

template <class T>
Labelled<T> allocate(Scratch &scratch, const Labels &labels, std::span<const Index> extents) {
  return {scratch.array<T>(countElements(labels, extents)).data(), labels,
          packedStrides(labels, extents)};
}

template <class T>
void multiply(T alpha, const Labelled<const T> &a, const Labelled<const T> &b, T beta,
              const Labelled<T> &c, std::span<const Index> extents) {
  gett<T>(alpha, Operand(a, extents).get(), Operand(b, extents).get(), beta,
          Operand(c, extents).get());
}

/// Whether the square of every product of some of these norms is far from overflow and underflow.
template <class T>
bool areInRange(const std::vector<double> &norms) {
  using Limits = std::numeric_limits<T>;
  const double limit = std::ldexp(1.0, (Limits::max_exponent / 2) - Limits::digits);
  double largest = 1;
  double smallest = 1;
  for (const double norm : norms)
    (norm < 1 ? smallest : largest) *= norm;
  return largest < limit && smallest > 1 / limit;
}

/// The sum of the squares of all the products of single elements that a term is made of, to which
/// its rounding errors are in proportion. Infinite if the factors are out of range.
template <class T>
double sumSquares(const typename Model<T>::Term &term, std::span<const Index> extents) {
  Scratch scratch;
  std::vector<Labelled<const T>> squares;
  std::vector<double> norms{std::abs(term.coefficient)};
  for (const Labelled<const T> &factor : term.factors) {
    Labels shared = factor.labels;
    std::erase_if(shared, [&](int label) {
      return std::ranges::count_if(
                 term.factors, [&](const auto &other) { return has(other.labels, label); }) == 1;
    });
    const Labelled<T> sums = allocate<T>(scratch, shared, extents);
    multiply<T>(1, factor, factor, 0, sums, extents);
    squares.push_back({sums.data, sums.labels, sums.strides});
    norms.push_back(
        std::sqrt(std::reduce(sums.data, sums.data + countElements(shared, extents), 0.0)));
  }
  if (!areInRange<T>(norms))
    return std::numeric_limits<double>::infinity();
  T total = 0;
  contract<T>(term.coefficient * term.coefficient, squares, 0, {&total, {}, {}}, extents);
  return total;
}

} // namespace

template <class T>
Model<T>::Model(std::span<const Index> shape, const char *names,
                const std::vector<ModelTerm<T>> &model)
    : extents(shape.begin(), shape.end()) {
  std::vector<std::string_view> known = splitNames(names, shape.size());
  for (const ModelTerm<T> &given : model) {
    Term &term = terms.emplace_back(Term{given.coefficient, {}});
    for (const Indexed<const T> &factor : given.factors)
      term.factors.push_back(label(factor, known, extents));
    for (int mode = 0; mode < std::ssize(shape); ++mode)
      if (std::ranges::none_of(term.factors, [&](const auto &f) { return has(f.labels, mode); }))
        throw Error(fmt::format("a term of a model lacks the index {}", known[mode]));
  }
}

/// If the tensor and the terms have the size s, the square has an error of about eps s^2, and its
/// root d one of eps s^2 / d. The residual would give eps s.
template <class T>
bool Model<T>::trusts(T norm, T square) const {
  constexpr double mostLoss = 32;
  const double largest = mostLoss * mostLoss * square;
  if (terms.empty() || !std::isfinite(largest) || !areInRange<T>({norm}) ||
      double{norm} * norm > largest)
    return false;
  double squares = 0;
  for (const Term &term : terms)
    squares += sumSquares<T>(term, extents);
  return squares <= largest;
}

Index countElements(const Labels &labels, std::span<const Index> extents) {
  Index count = 1;
  for (const int label : labels)
    count *= extents[label];
  return count;
}

std::vector<Index> packedStrides(const Labels &labels, std::span<const Index> extents) {
  std::vector<Index> strides;
  for (Index stride = 1; const int label : labels) {
    strides.push_back(stride);
    stride *= extents[label];
  }
  return strides;
}

Pair choosePair(const std::vector<Labels> &factors, const Labels &result,
                std::span<const Index> extents) {
  Pair best{0, 1, {}};
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t second = 1; second < factors.size(); ++second)
    for (std::size_t first = 0; first < second; ++first) {
      Labels needed = result;
      for (std::size_t other = 0; other < factors.size(); ++other)
        if (other != first && other != second)
          needed.insert(needed.end(), factors[other].begin(), factors[other].end());
      Pair pair{first, second, {}};
      double size = 1;
      for (const std::size_t factor : {first, second})
        for (const int label : factors[factor])
          if (has(needed, label) && !has(pair.labels, label)) {
            pair.labels.push_back(label);
            size *= static_cast<double>(extents[label]);
          }
      if (size < least) {
        least = size;
        best = pair;
      }
    }
  return best;
}

template <class T>
void contract(T alpha, std::vector<Labelled<const T>> factors, T beta, const Labelled<T> &result,
              std::span<const Index> extents) {
  if (factors.size() == 1)
    return permute<T>(alpha, Operand(factors[0], extents).get(), beta,
                      Operand(result, extents).get());
  Scratch scratch;
  while (factors.size() > 2) {
    std::vector<Labels> labels(factors.size());
    std::ranges::transform(factors, labels.begin(), &Labelled<const T>::labels);
    const Pair pair = choosePair(labels, result.labels, extents);
    const Labelled<T> product = allocate<T>(scratch, pair.labels, extents);
    multiply<T>(1, factors[pair.first], factors[pair.second], 0, product, extents);
    factors[pair.first] = {product.data, product.labels, product.strides};
    factors.erase(factors.begin() + static_cast<Index>(pair.second));
  }
  multiply(alpha, factors[0], factors[1], beta, result, extents);
}

template struct Model<float>;
template struct Model<double>;
TEXC_INSTANTIATE(contract);

} // namespace texc::dense
