// GETT: how a product is cut into tiles and slices.
#include "cuda/gett.cuh"

namespace texc::cuda {

using namespace products;

namespace {

/// A slice has the fastest axes of A's sum, and of the next as much as leaves the fewest zeros.
template <class T>
void cutSum(Axes axes, Product<T> &product) {
  // Each slice takes as long as so many more terms.
  constexpr Index termsPerSlice = 4;
  Slices &slices = product.slices;
  if (contraction::volume(axes) == 0)
    return;
  contraction::sortByStride(axes, A);
  std::vector<Index> inA{0};
  std::vector<Index> inB{0};
  slices.lastTerms = 1;
  for (Axis &axis : axes) {
    const Index inner = std::ssize(inA);
    const auto cost = [&](Index tile) {
      return ceilDiv(axis.extent, tile) * (roundUp(inner * tile, mmaDepth) + termsPerSlice);
    };
    for (Index tile = 2; tile <= std::min(axis.extent, mostDepth / inner); ++tile)
      axis.tile = cost(tile) <= cost(axis.tile) ? tile : axis.tile;
    contraction::repeatOffsets(inA, axis.tile, axis.stride[A]);
    contraction::repeatOffsets(inB, axis.tile, axis.stride[B]);
    slices.lastTerms = static_cast<int>(inner * (((axis.extent - 1) % axis.tile) + 1));
    if (axis.tile < axis.extent)
      break;
  }
  std::ranges::copy(inA, product.a.terms);
  std::ranges::copy(inB, product.b.terms);
  slices.terms = static_cast<int>(inA.size());
  slices.depth = static_cast<int>(roundUp(slices.terms, mmaDepth));
  slices.corners.add(axes, A, A);
}

/// The rows are the longer side or, if both fill a tile, that along which C is contiguous.
bool wantsSwap(const Axes &axes) {
  using namespace contraction;
  const Index rows = volume(axes, Row);
  const Index columns = volume(axes, Column);
  const Axis *const fastest = unitAxis(axes, C);
  return std::min(rows, columns) >= threads && fastest ? fastest->role() == Column : columns > rows;
}

bool runsAlongSum(const Axes &axes, Tensor tensor) {
  const Axis *const fastest = contraction::unitAxis(axes, tensor);
  return fastest && fastest->role() == contraction::Sum;
}

template <class T, class Tile>
void launchTiles(Queue &gpu, const Axes &axes, Product<T> product) {
  using contraction::withRole;
  // The tensor cores multiply the empty part of a tile too.
  constexpr double idleCost = 6;
  Tiles tiles;
  const Axes columnAxes =
      chooseTile(withRole(axes, contraction::Column), B, Tile::columns, sizeof(T), idleCost);
  std::tie(product.b.reading, product.b.writing) = std::tuple_cat(tiles.add(columnAxes, B, C));
  product.usedBlocks = static_cast<int>(ceilDiv(tileVolume(columnAxes), 8));
  // An A that is too large for the cache is read once, if the tiles that share it run together.
  constexpr Index cachedBytes = Index{16} << 20;
  const int stepsFirst =
      contraction::volume(axes, A) * Index{sizeof(T)} > cachedBytes ? tiles.stepCount : 0;
  const Axes rowAxes =
      chooseTile(withRole(axes, contraction::Row), A, Tile::rows, sizeof(T), idleCost);
  std::tie(product.a.reading, product.a.writing) = std::tuple_cat(tiles.add(rowAxes, A, C));
  tiles.add(withRole(axes, contraction::Batch), A, C);
  tiles.sortSteps(stepsFirst);
  launchOverTiles(gpu, gettKernel<T, Tile>, threads, sizeof(Shared<T, Tile>), tiles, product);
}

template <class T, class Sum>
void launchProduct(Queue &gpu, const Axes &axes, const Product<T> &product) {
  using Narrow = Shape<4, 4, Sum>;
  using Wide = Shape<2, 9, Sum>;
  if (contraction::volume(axes, contraction::Column) <= Narrow::columns)
    launchTiles<T, Narrow>(gpu, axes, product);
  else
    launchTiles<T, Wide>(gpu, axes, product);
}

/// The tensor cores then multiply floats as doubles, in fewer instructions than they would take.
bool hasFastDoubles() {
  return readAttribute(cudaDevAttrComputeCapabilityMajor) >= 9 &&
         readAttribute(cudaDevAttrSingleToDoublePrecisionPerfRatio) <= 2;
}

} // namespace

template <class T>
void gett(Queue &gpu, Coefficient<T> alpha, Indexed<const Scalar<T>> a, Indexed<const Scalar<T>> b,
          Coefficient<T> beta, Indexed<T> c) {
  Axes axes = contraction::matchIndices(a, b, c);
  if (contraction::volume(axes, C) == 0)
    return;
  if (wantsSwap(axes)) {
    std::swap(a, b);
    axes = contraction::matchIndices(a, b, c);
  }
  Product<T> product{.a = {.data = a.data, .runsAlongSum = runsAlongSum(axes, A)},
                     .b = {.data = b.data, .runsAlongSum = runsAlongSum(axes, B)},
                     .c = c.data,
                     .alpha = alpha,
                     .beta = beta};
  cutSum(contraction::withRole(axes, contraction::Sum), product);
  if (hasFastDoubles())
    launchProduct<T, double>(gpu, axes, product);
  else
    launchProduct<T, T>(gpu, axes, product);
}

TEXC_INSTANTIATE(gett);

} // namespace texc::cuda
