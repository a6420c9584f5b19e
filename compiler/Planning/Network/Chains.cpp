// Recognises the products that matrix notation can write.
#include "compiler/Planning/Network/Network.h"
#include "compiler/Planning/Network/Pool.h"

#include "llvm/ADT/STLExtras.h"

namespace texc::la {
namespace {

bool isVector(const Indexed &factor) { return factor.indices.size() == 1; }

bool isDiagonalOfDiagonal(Expr vector) {
  vector = withoutTranspose(vector);
  return vector->kind == Kind::Diagonal && vector->operand()->isSquareDiagonal();
}

/// Walks from index to index along the matrices, and uses up the factors that it passes.
class ChainFinder {
public:
  ChainFinder(Pool &pool, const Network &network)
      : pool(pool), result(network.result), unused(network.factors) {
    // A diagonal matrix is to stay one, and not to be taken for the row that a chain starts with.
    std::ranges::stable_partition(
        unused, [](const Indexed &factor) { return !isDiagonalOfDiagonal(factor.expr); });
  }

  std::optional<Chain> find() {
    Chain chain;
    if (!(result.empty() ? findScalar(chain) : findMatrix(chain)) || !unused.empty())
      return std::nullopt;
    return chain;
  }

private:
  /// Where a walk stops.
  enum class End : std::uint8_t { Vector, Start, OtherResultIndex, Nowhere };

  /// A row times a chain times a column, or a trace.
  bool findScalar(Chain &chain) {
    const auto *row = llvm::find_if(unused, [&](const Indexed &factor) {
      return isVector(factor) &&
             llvm::count_if(unused,
                            [&](const Indexed &other) {
                              return !isVector(other) &&
                                     llvm::is_contained(other.indices, factor.indices[0]);
                            }) < 2 &&
             !hasLoop(factor.indices[0]);
    });
    if (row == unused.end()) {
      chain.isCycle = true;
      return walk(unused.front().indices.front(), chain.factors) == End::Start;
    }
    const Index start = row->indices.front();
    chain.factors.push_back(pool.transpose(asColumn(row->expr)));
    unused.erase(row);
    return walk(start, chain.factors) == End::Vector;
  }

  /// A chain from the rows to the columns, an outer product of two chains, a column or a diagonal.
  bool findMatrix(Chain &chain) {
    const End end = walk(result.front(), chain.factors);
    chain.isCycle = end == End::Start;
    if (result.size() == 1)
      return end != End::Nowhere;
    if (end != End::Vector)
      return end == End::OtherResultIndex;
    Exprs row;
    if (walk(result.back(), row) != End::Vector)
      return false;
    for (const Expr factor : llvm::reverse(row))
      chain.factors.push_back(pool.transpose(factor));
    return true;
  }

  bool hasLoop(Index index) const {
    return llvm::any_of(
        unused, [&](const Indexed &factor) { return llvm::count(factor.indices, index) > 1; });
  }

  Expr asColumn(Expr vector) const {
    return vector->shape.rows.isOne() ? pool.transpose(vector) : vector;
  }

  /// A diagonal that was taken from a diagonal matrix gives that back, with all that is known of
  /// it.
  Expr asDiagonalMatrix(Expr vector) const {
    vector = asColumn(vector);
    return isDiagonalOfDiagonal(vector) ? vector->operand() : pool.diagonalMatrix(vector);
  }

  Exprs takeVectors(Index index) {
    Exprs vectors;
    llvm::erase_if(unused, [&](const Indexed &factor) {
      const bool isHere = isVector(factor) && factor.indices.front() == index;
      if (isHere)
        vectors.push_back(factor.expr);
      return isHere;
    });
    std::ranges::stable_partition(vectors, isDiagonalOfDiagonal);
    return vectors;
  }

  End walk(Index start, Exprs &factors) {
    for (Index index = start; !llvm::is_contained(visited, index);) {
      visited.push_back(index);
      const Exprs vectors = takeVectors(index);
      const auto *matrix = llvm::find_if(
          unused, [&](const Indexed &factor) { return llvm::is_contained(factor.indices, index); });
      const bool isKept = index != start && llvm::is_contained(result, index);
      const bool endsInVector = !isKept && matrix == unused.end() && !vectors.empty();
      for (const Expr &vector : vectors)
        factors.push_back(endsInVector && &vector == &vectors.back() ? asColumn(vector)
                                                                     : asDiagonalMatrix(vector));
      if (isKept)
        return End::OtherResultIndex;
      if (matrix == unused.end())
        return endsInVector ? End::Vector : End::Nowhere;

      const bool isUpright = matrix->indices.front() == index;
      factors.push_back(isUpright ? matrix->expr : pool.transpose(matrix->expr));
      index = matrix->indices[isUpright ? 1 : 0];
      unused.erase(matrix);
      if (index == start)
        return End::Start;
    }
    return End::Nowhere;
  }

  Pool &pool;
  const IndexList &result;
  llvm::SmallVector<Indexed, 2> unused;
  IndexList visited;
};

} // namespace

std::optional<Chain> findChain(Pool &pool, const Network &network) {
  // A sparse vector is not to become a diagonal matrix.
  const auto isMatrixOrVector = [&](const Indexed &factor) {
    return (isVector(factor) && !pool.sparsityOf(factor.expr)) || factor.indices.size() == 2;
  };
  if (network.factors.empty() || network.result.size() > 2 ||
      !llvm::all_of(network.factors, isMatrixOrVector))
    return std::nullopt;
  // Vectors that meet element by element take one pass, which a chain would split.
  const auto isPlainVector = [](const Indexed &factor) {
    return isVector(factor) && !isDiagonalOfDiagonal(factor.expr);
  };
  if (llvm::all_of(network.factors, isPlainVector) &&
      network.factors.size() > (network.result.size() == 1 ? 1 : 2))
    return std::nullopt;
  return ChainFinder(pool, network).find();
}

} // namespace texc::la
