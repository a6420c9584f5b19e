// A matrix in whole vectors. A kernel loads its operands as tiles, whatever their strides and
// structure, and stores its result from one. Between small kernels that are inlined, the C++
// compiler cancels a store against the next load, and the values stay in registers.
#pragma once

#include "texc/fixed/matrix.hpp"

namespace texc::TEXC_FIXED {

/// Whether a sum is too long for its type, and so is taken in halves.
template <class T>
constexpr bool isLongSum(Index terms) {
  return std::is_same_v<Number<T>, float> && terms > 256;
}

/// A product that ends a kernel. The sum keeps a compiler from fusing it into the next step, which
/// would then see another number than the one that is stored.
template <class Part>
TEXC_INLINE inline Part roundedProduct(Part pack, auto factor) {
  return (pack * factor) + Part{};
}

/// Each column is filled up with zeros.
template <class T, Index Rows, Index Columns, Index Width = widthFor<T>(Rows)>
struct Tile {
  using Part = Pack<T, Width>;
  static constexpr Index width = Width;
  static constexpr Index height = packsFor(Rows, Width);
  /// Whether passes over it are unrolled.
  static constexpr bool isSmall = height * Columns <= (Width == 1 ? 64 : 32);

  TEXC_INLINE T operator()(Index i, Index j) const {
    if constexpr (Width == 1)
      return packs[j][i];
    else if constexpr (isSmall)
      return packs[j][i / Width][i % Width];
    else
      return reinterpret_cast<const T *>(packs[j])[i];
  }

  /// Calls `body(pack, top, j)` for each vector, which has the rows from `top` on of column j.
  TEXC_INLINE void forEachPack(const auto &body) {
    forEach<Columns, isSmall>([&](Index j) TEXC_INLINE {
      forEach<height, height <= 16>([&](Index p) TEXC_INLINE { body(packs[j][p], p * Width, j); });
    });
  }

  Part packs[Columns][height];
};

namespace detail {

/// Whether vectors are best taken along the rows of an array, and transposed.
template <Index Width>
constexpr bool movesByRows(const Form &form) {
  return Width > 1 && !form.hasContiguousColumns() && form.columns > 1 &&
         form.transposed().hasContiguousColumns();
}

template <class Into, class U, Form F>
TEXC_INLINE inline void loadColumns(Ref<U, F> a, Into &tile) {
  constexpr Index width = Into::width;
  forEach<F.columns, Into::isSmall>([&](Index j) TEXC_INLINE {
    forBlocks<F.rows, width, Into::height <= 16>([&]<Index Count>(Index i) TEXC_INLINE {
      auto &pack = tile.packs[j][i / width];
      if constexpr (width == 1) {
        pack = a.get(i, j);
      } else if constexpr (F.hasContiguousColumns()) {
        pack = loadPack<width, Count>(&a(i, j));
      } else {
        typename Into::Part lanes{};
        forEach<Count>([&](Index lane) TEXC_INLINE { lanes[lane] = a.get(i + lane, j); });
        pack = lanes;
      }
    });
  });
}

template <class Into, class U, Form F>
TEXC_INLINE inline void loadRows(Ref<U, F> a, Into &tile) {
  constexpr Index width = Into::width;
  forBlocks<F.columns, width, Into::isSmall>([&]<Index Columns>(Index j) TEXC_INLINE {
    forBlocks<F.rows, width, Into::isSmall>([&]<Index Rows>(Index i) TEXC_INLINE {
      typename Into::Part square[width]{};
      forEach<Rows>([&](Index r)
                        TEXC_INLINE { square[r] = loadPack<width, Columns>(&a(i + r, j)); });
      transposeSquare<width>(square);
      forEach<Columns>([&](Index c) TEXC_INLINE { tile.packs[j + c][i / width] = square[c]; });
    });
  });
}

template <class Into, class U, Form F>
TEXC_INLINE inline void loadArray(Ref<U, F> a, Into &tile) {
  if constexpr (movesByRows<Into::width>(F))
    loadRows(a, tile);
  else
    loadColumns(a, tile);
}

/// The lanes of `inside` that a matrix stores, if they are its rows from `top` on in column j.
template <Form F, Index Width, class Part>
TEXC_INLINE inline Part blendStored(Index top, Index j, Part inside, Part outside) {
  const Index diagonal = j - top;
  const Index begin = diagonal - F.above + (F.isUnit && F.above == 0 ? 1 : 0);
  const Index end = diagonal + F.below + (F.isUnit && F.below == 0 ? 0 : 1);
  return blend<Width>(F.above < F.columns - 1 || F.isUnit ? begin : 0,
                      F.below < F.rows - 1 || F.isUnit ? end : Width, inside, outside);
}

template <class From, class T, Form F>
TEXC_INLINE inline void storeColumns(const From &tile, Ref<T, F> a) {
  constexpr Index width = From::width;
  forEach<F.columns, From::isSmall>([&](Index j) TEXC_INLINE {
    forBlocks<F.rows, width, From::height <= 16>([&]<Index Count>(Index i) TEXC_INLINE {
      auto pack = tile.packs[j][i / width];
      if constexpr (width > 1 && F.hasContiguousColumns()) {
        if constexpr (!F.isWhole())
          pack = blendStored<F, width>(i, j, pack, loadPack<width, Count>(&a(i, j)));
        storePack<width, Count>(pack, &a(i, j));
      } else {
        forEach<Count>([&](Index lane) TEXC_INLINE {
          if (F.isWhole() || F.isStored(i + lane, j))
            a(i + lane, j) = tile(i + lane, j);
        });
      }
    });
  });
}

template <class From, class T, Form F>
TEXC_INLINE inline void storeRows(const From &tile, Ref<T, F> a) {
  constexpr Index width = From::width;
  forBlocks<F.columns, width, From::isSmall>([&]<Index Columns>(Index j) TEXC_INLINE {
    forBlocks<F.rows, width, From::isSmall>([&]<Index Rows>(Index i) TEXC_INLINE {
      typename From::Part square[width]{};
      forEach<Columns>([&](Index c) TEXC_INLINE { square[c] = tile.packs[j + c][i / width]; });
      transposeSquare<width>(square);
      forEach<Rows>([&](Index r) TEXC_INLINE {
        if constexpr (!F.isWhole())
          square[r] = blendStored<F.transposed(), width>(j, i + r, square[r],
                                                         loadPack<width, Columns>(&a(i + r, j)));
        storePack<width, Columns>(square[r], &a(i + r, j));
      });
    });
  });
}

} // namespace detail

/// All of `a`, with the zeros, ones and mirror image that it does not store.
template <class T, Index Width = 0, class U, Form F>
TEXC_INLINE inline auto load(Ref<U, F> a) {
  constexpr Index width = Width > 0 ? Width : widthFor<T>(F.rows);
  Tile<T, F.rows, F.columns, width> tile;
  using Part = Pack<T, width>;
  if constexpr (F.isWhole() || F.isPacked || width == 1) {
    detail::loadArray(a, tile);
  } else {
    detail::loadArray(whole(a), tile);
    [[maybe_unused]] decltype(tile) mirror;
    if constexpr (F.isSymmetric)
      detail::loadArray(transposed(whole(a)), mirror);
    tile.forEachPack([&](Part &pack, Index top, Index j) TEXC_INLINE {
      Part implied{};
      if constexpr (F.isSymmetric)
        implied = mirror.packs[j][top / width];
      else if (F.isUnit && j < F.rows)
        implied = blend<width>(j - top, j - top + 1, broadcast<width>(T{1}), implied);
      pack = detail::blendStored<F, width>(top, j, pack, implied);
    });
  }
  return tile;
}

/// Sets the elements that `a` stores, and leaves the rest of its array as it is.
template <class From, class T, Form F>
TEXC_INLINE inline void store(const From &tile, Ref<T, F> a) {
  if constexpr (detail::movesByRows<From::width>(F))
    detail::storeRows(tile, a);
  else
    detail::storeColumns(tile, a);
}

/// A = alpha tile + beta A. A beta of 0 leaves A unread.
template <class From, class T, Form F>
TEXC_INLINE inline void accumulate(Scalar<T> alpha, From &tile, Scalar<T> beta, Ref<T, F> a) {
  using Part = typename From::Part;
  if (all(beta == T(0))) {
    if (!all(alpha == T(1)))
      tile.forEachPack([&](Part &pack, Index, Index)
                           TEXC_INLINE { pack = roundedProduct(pack, alpha); });
  } else {
    const From old = load<T, From::width>(a);
    tile.forEachPack([&](Part &pack, Index top, Index j) TEXC_INLINE {
      const Part kept = old.packs[j][top / From::width];
      pack = (pack * alpha) + (select(beta == T(0), Part{}, kept) * beta);
    });
  }
  store(tile, a);
}

} // namespace texc::TEXC_FIXED
