// The fit of a model to a sparse tensor. The residual is dense, so its square has to be multiplied
// out, as |X|^2 - 2 <X, M> + |M|^2. That loses half the digits, and so is done with twice as many.
#include "scaling.hpp"
#include "sparse/instantiate.hpp"
#include "sparse/store.hpp"
#include "sparse/wide_arrays.hpp"
#include "texc/sparse/functions.hpp"

namespace texc {

using namespace detail;

namespace {

/// The factors of a term of the model. The last is its coefficient.
using Term = std::vector<WideArray>;

/// A copy in which the summed labels, which are the highest, run fastest.
template <class T>
WideArray widen(const dense::Labelled<const T> &factor, Extents extents) {
  WideArray copy{factor.labels, {}};
  std::ranges::sort(copy.labels, std::greater());
  const std::vector<Index> offsets =
      listOffsets(copy.labels, factor.labels, factor.strides, extents);
  copy.values.reserve(offsets.size());
  for (const Index offset : offsets)
    copy.values.push_back({factor.data[offset]});
  return copy;
}

bool isZero(const WideArray &array) {
  return std::ranges::all_of(array.values, [](DoubleDouble x) { return x.high == 0; });
}

/// The terms times 2^-exponent, which is raised from that of the tensor to that of the largest.
template <class T>
std::vector<Term> scaleTerms(const dense::Model<T> &model, std::size_t order, int &exponent) {
  std::vector<Term> terms;
  std::vector<int> exponents;
  for (const auto &[coefficient, factors] : model.terms) {
    Term &term = terms.emplace_back();
    for (const dense::Labelled<const T> &factor : factors)
      term.push_back(widen(factor, model.extents));
    term.push_back({{}, {{coefficient}}});
    const int own = normalize(term, order, model.extents);
    exponents.push_back(std::ranges::any_of(term, isZero) ? exponent : own);
    exponent = std::max(exponent, exponents.back());
  }
  for (std::size_t position = 0; position < terms.size(); ++position) {
    double &coefficient = terms[position].back().values.front().high;
    coefficient = std::ldexp(coefficient, exponents[position] - exponent);
  }
  return terms;
}

/// The sum of the products of the corresponding elements of two terms.
DoubleDouble innerProduct(const Term &first, const Term &second, std::size_t order,
                          Extents extents) {
  std::vector<WideFactor> factors;
  for (const WideArray &factor : first)
    factors.push_back({factor.labels, factor.values.data()});
  for (const WideArray &factor : second)
    for (int &label : factors.emplace_back(WideFactor{factor.labels, factor.values.data()}).labels)
      label += std::cmp_less(label, order) ? 0 : static_cast<int>(extents.size());
  std::vector<Index> twice(extents.begin(), extents.end());
  twice.insert(twice.end(), extents.begin(), extents.end());
  return multiplyAll(factors, {}, twice).values.front();
}

/// Evaluates a term at the entries of a sorted list. The factors are multiplied in the order of
/// their last modes, so that an entry repeats only the steps in which it differs from the last.
class Sampler {
public:
  Sampler(const Term &term, const Modes &modes, Extents extents) {
    std::vector<Selected> selected;
    std::vector<WideFactor> fixed;
    for (const WideArray &factor : term)
      if (Selected own = select(factor, modes, extents); !own.strides.empty())
        selected.push_back(std::move(own));
      else
        fixed.push_back({factor.labels, factor.values.data()});
    std::ranges::sort(selected, {}, &Selected::lastLevel);
    start_ = multiplyAll(fixed, listSummed(selected, modes.size()), extents);

    Labels known = start_.labels;
    for (std::span<const Selected> rest = selected; !rest.empty(); rest = rest.subspan(1)) {
      const Labels needed = listSummed(rest.subspan(1), modes.size());
      Labels present = known;
      for (const int label : listSummed(rest.first(1), modes.size()))
        if (std::ranges::count(known, label) == 0)
          present.push_back(label);
      Labels kept;
      Labels summed;
      for (const int label : present)
        (std::ranges::count(needed, label) > 0 ? kept : summed).push_back(label);
      steps_.push_back(
          {rest.front(), WideProduct(known, rest.front().array->labels, kept, summed, extents)});
      known = kept;
    }
  }

  /// Calls `visit(p, element)` for the entries in `range`.
  template <class I, class Visit>
  void forEach(const Levels<I> &levels, Range range, const Visit &visit) const {
    std::vector<std::vector<DoubleDouble>> partials{start_.values};
    for (const Step &step : steps_)
      partials.emplace_back(step.product.size());
    for (Index p = range.begin; p < range.end; ++p) {
      std::size_t changed = 0;
      while (p > range.begin && levels.indices[changed][p] == levels.indices[changed][p - 1])
        ++changed;
      for (std::size_t position = 0; position < steps_.size(); ++position) {
        const auto &[factor, product] = steps_[position];
        if (factor.lastLevel() < changed)
          continue;
        const DoubleDouble *slice = factor.array->values.data();
        for (const auto &[level, stride] : factor.strides)
          slice += stride * levels.indices[level][p];
        product(partials[position].data(), slice, partials[position + 1].data(), 0, product.size());
      }
      visit(p, partials.back().front());
    }
  }

private:
  /// A factor, and its stride in each level whose mode it has.
  struct Selected {
    const WideArray *array;
    std::vector<std::pair<std::size_t, Index>> strides;

    std::size_t lastLevel() const { return strides.back().first; }
  };

  struct Step {
    Selected factor;
    WideProduct product;
  };

  static Selected select(const WideArray &factor, const Modes &modes, Extents extents) {
    Selected selected{&factor, {}};
    const std::vector<Index> strides = dense::packedStrides(factor.labels, extents);
    for (std::size_t level = 0; level < modes.size(); ++level)
      if (const auto found = std::ranges::find(factor.labels, modes[level]);
          found != factor.labels.end())
        selected.strides.emplace_back(level, strides[found - factor.labels.begin()]);
    return selected;
  }

  static Labels listSummed(std::span<const Selected> factors, std::size_t order) {
    Labels labels;
    for (const Selected &factor : factors)
      std::ranges::copy_if(factor.array->labels, std::back_inserter(labels),
                           [&](int label) { return std::cmp_greater_equal(label, order); });
    return labels;
  }

  WideArray start_;
  std::vector<Step> steps_;
};

template <class T, class I>
double findDistance(const SparseTensor<T, I> &tensor, const dense::Model<T> &model) {
  const Modes modes = storedModes(tensor);
  const auto arrays = tensor.arrays(Format::coo(modes));
  const Index entries = arrays.levels.entries;
  constexpr int lowest = -1000;
  const double largest = largestOf(arrays.values, entries);
  int exponent = largest == 0 ? lowest : std::max(exponentOf(largest), lowest);
  const std::vector<Term> terms = scaleTerms(model, modes.size(), exponent);
  const double factor = std::ldexp(1.0, -exponent);

  const int parts = partsFor(16 * entries);
  std::vector<DoubleDouble> sums(parts);
  for (const Term &term : terms) {
    const Sampler sampler(term, modes, model.extents);
    runParts(parts, [&](int part) {
      DoubleDouble sum;
      sampler.forEach(arrays.levels, evenPart(entries, part, parts),
                      [&](Index p, DoubleDouble element) {
                        const DoubleDouble value{factor * arrays.values[p]};
                        const DoubleDouble once = &term == terms.data() ? value : DoubleDouble();
                        sum += value * (once + -(element + element));
                      });
      sums[part] += sum;
    });
  }
  for (const Term &first : terms)
    for (const Term &second : terms)
      sums.push_back(innerProduct(first, second, modes.size(), model.extents));
  const double square = std::accumulate(sums.begin(), sums.end(), DoubleDouble()).high;
  return square < 0 ? 0 : std::ldexp(std::sqrt(square), exponent);
}

} // namespace

template <class T, class I>
T fit(IndexedSparse<T, I> tensor, const std::vector<ModelTerm<T>> &model, T norm, T square) {
  if (model.empty())
    return dense::fitFrom(texc::norm(tensor.tensor), norm);
  const dense::Model<T> labelled(tensor.tensor.shape(), tensor.names, model);
  return dense::fitFrom(labelled.trusts(norm, square) ? std::sqrt(double{square})
                                                      : findDistance(tensor.tensor, labelled),
                        norm);
}

#define INSTANTIATE(T, I)                                                                          \
  template T fit(IndexedSparse<T, I>, const std::vector<ModelTerm<T>> &, T, T);
TEXC_FOR_SPARSE_TYPES(INSTANTIATE)

} // namespace texc
