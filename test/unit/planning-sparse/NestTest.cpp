// Runs nests as Nest.h describes them, and compares their results with the sum of all terms.
#include "compiler/Planning/Kernels/Sparse/Choice.h"
#include "test/unit/planning-sparse/Reference.h"

#include "llvm/ADT/STLExtras.h"

#include <gtest/gtest.h>

#include <set>

namespace texc::sparse::test {
namespace {

/// Reading an element that is not stored, or by an index that is not known, throws.
class Interpreter {
public:
  Interpreter(const Product &product, const Walk &walk, const Nest &nest,
              llvm::ArrayRef<Tensor> tensors)
      : product(product), walk(walk), nest(nest), tensors(tensors),
        point(product.extents.size(), unknown), temporaries(nest.temporaries.size()) {}

  Tensor run() {
    runLoop(0);
    std::erase_if(result, [](const auto &element) { return element.second == 0; });
    return result;
  }

private:
  static constexpr int unknown = -1;

  int getIndex(int factor, int level) const {
    return product.factors[factor].indices[walk.getLayout(factor).sparse[level]];
  }

  /// The coordinates in `levels` of the entries that agree with `point` in all earlier levels.
  std::set<Point> getChildren(int factor, LevelGroup levels) const {
    std::set<Point> children;
    for (const auto &[coordinates, value] : tensors[factor]) {
      const Point path = pick(coordinates, walk.getLayout(factor).sparse);
      bool agrees = true;
      for (int level = 0; level < levels.first; ++level)
        agrees &= path[level] == point[getIndex(factor, level)];
      if (agrees)
        children.emplace(path.begin() + levels.first, path.begin() + levels.end);
    }
    return children;
  }

  /// Makes the loop's indices known, and says whether its body runs.
  bool enter(const Loop &loop, const Point &child) {
    for (int level = loop.levels.first; level < loop.levels.end; ++level) {
      int &value = point[getIndex(loop.factor, level)];
      if (!llvm::is_contained(loop.repeats, level))
        value = child[level - loop.levels.first];
      else if (value != child[level - loop.levels.first])
        return false;
    }
    return llvm::all_of(loop.probes, [&](const Probe &probe) {
      return probe.isDirect || getChildren(probe.factor, {probe.level, probe.level + 1})
                                   .contains({point[getIndex(probe.factor, probe.level)]});
    });
  }

  void runLoop(size_t depth) {
    if (depth == nest.loops.size())
      return;
    const Loop &loop = nest.loops[depth];
    const Point outer = point;
    for (const Point &child : getChildren(loop.factor, loop.levels)) {
      if (enter(loop, child)) {
        if (loop.hoisted)
          set(*loop.hoisted);
        if (loop.accumulator)
          clear(*loop.accumulator);
        runLoop(depth + 1);
        if (loop.statement)
          add(*loop.statement);
      }
      point = outer;
    }
  }

  void clear(int temporary) {
    const Indices &indices = nest.temporaries[temporary];
    forEach(product, indices, point, [&] { temporaries[temporary][pick(point, indices)] = 0; });
  }

  void set(const Statement &statement) {
    clear(statement.target.number);
    add(statement);
  }

  void add(const Statement &statement) {
    for (const Statement &partial : statement.partials)
      set(partial);
    Indices dense = statement.kept;
    dense.append(statement.summed);
    forEach(product, dense, point, [&] {
      double term = 1;
      for (const auto &[kind, number] : statement.operands)
        term *= kind == Array::Kind::Factor
                    ? tensors[number].at(pick(point, product.factors[number].indices))
                    : getTemporary(number);
      (statement.target.kind == Array::Kind::Result ? getResult()
                                                    : getTemporary(statement.target.number)) +=
          term;
    });
  }

  double &getTemporary(int number) {
    return temporaries[number].at(pick(point, nest.temporaries[number]));
  }

  double &getResult() {
    const Point element = pick(point, product.result);
    if (nest.output == Output::Owned) {
      const int root = point[getIndex(walk.operands.front().factor, 0)];
      EXPECT_EQ(owners.try_emplace(element, root).first->second, root) << "threads would race";
    }
    return result[element];
  }

  const Product &product;
  const Walk &walk;
  const Nest &nest;
  llvm::ArrayRef<Tensor> tensors;
  Point point;
  std::vector<Tensor> temporaries;
  Tensor result;
  /// For each element of the result, the outermost index under which it is written.
  std::map<Point, int> owners;
};

TEST(Nest, EveryWalkComputesTheProduct) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 150; ++trial) {
    const Product product =
        randomProduct(random, {.mostFactors = 5, .mostSparseFactors = 2, .isTiny = true});
    SCOPED_TRACE(describe(product));
    const std::vector<Tensor> tensors = randomTensors(random, product);
    const Tensor expected = multiply(product, tensors);
    for (const Walk &walk : allWalks(product, false))
      ASSERT_EQ(Interpreter(product, walk, buildNest(product, walk, false), tensors).run(),
                expected);
  }
}

TEST(Nest, EveryCandidateComputesTheProduct) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 300; ++trial) {
    const Product product =
        randomProduct(random, {.mostFactors = 5, .mostSparseFactors = 3, .isTiny = true});
    SCOPED_TRACE(describe(product));
    const std::vector<Tensor> tensors = randomTensors(random, product);
    const Tensor expected = multiply(product, tensors);
    const std::optional<Sparsity> sparsity = product.inferSparsity();
    for (const Candidate &candidate : rankCandidates(product, {sparsity.has_value()}, {})) {
      ASSERT_EQ(Interpreter(product, candidate.walk, candidate.nest, tensors).run(), expected);
      if (sparsity)
        EXPECT_EQ(toSet(candidate.nest.resultLayout.sparse), toSet(sparsity->modes));
    }
  }
}

} // namespace
} // namespace texc::sparse::test
