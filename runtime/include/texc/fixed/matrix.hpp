// Matrices whose extents, strides and zeros are in their types, so that only a pointer is left for
// run time. A vector is a matrix of one column.
#pragma once

#include "texc/fixed/lanes.hpp"

#include <cstdint>

namespace texc::TEXC_FIXED {

/// Which elements of a matrix are known to be zero, beyond those outside its band.
struct Zeros {
  static constexpr Index capacity = 1024;

  std::array<std::uint64_t, capacity / 64> bits{};
  /// The steps from one element's bit to the next; 0 if nothing is known.
  Index down = 0;
  Index across = 0;
};

struct Form {
  Index rows;
  Index columns;
  /// The strides from one row to the next, and from one column to the next.
  Index down = 1;
  Index across = rows;
  /// How many diagonals are stored on each side of the main one. The others are zero.
  Index below = rows - 1;
  Index above = columns - 1;
  /// The main diagonal is not stored, and is all ones.
  bool isUnit = false;
  /// What is not stored is the mirror image of what is.
  bool isSymmetric = false;
  /// Only the band lies in the array, as in LAPACK's band storage.
  bool isPacked = false;
  Zeros zeros{};

  constexpr Form transposed() const {
    return {columns, rows,   across,      down,     above,
            below,   isUnit, isSymmetric, isPacked, {zeros.bits, zeros.across, zeros.down}};
  }

  /// The array behind it.
  constexpr Form whole() const { return {rows, columns, down, across}; }

  constexpr bool isWhole() const { return below >= rows - 1 && above >= columns - 1 && !isUnit; }
  constexpr bool hasZeros() const { return zeros.down > 0; }
  constexpr bool hasContiguousColumns() const { return !isPacked && (down == 1 || rows == 1); }

  TEXC_INLINE constexpr bool isStored(Index i, Index j) const {
    return i - j <= below && j - i <= above && !(isUnit && i == j);
  }

  TEXC_INLINE constexpr bool isZero(Index i, Index j) const {
    const auto bit = static_cast<std::size_t>((i * zeros.down) + (j * zeros.across));
    return (!isSymmetric && (i - j > below || j - i > above)) ||
           (hasZeros() && ((zeros.bits[bit / 64] >> (bit % 64)) & 1U) != 0);
  }

  /// Whether `count` elements of column j are, from row i on.
  TEXC_INLINE constexpr bool areZero(Index i, Index count, Index j) const {
    bool all = true;
    TEXC_UNROLL
    for (Index step = 0; step < count; ++step)
      all = all && (i + step >= rows || isZero(i + step, j));
    return all;
  }
};

/// A view. `Matrix` and `Vector` name the usual ones.
template <class T, Form F>
struct Ref {
  using Element = std::remove_const_t<T>;
  static constexpr Form form = F;
  static constexpr Index rows = F.rows;
  static constexpr Index columns = F.columns;

  TEXC_INLINE constexpr T *data() const { return first; }
  TEXC_INLINE constexpr T &operator[](Index offset) const { return first[offset]; }

  /// An element that is stored.
  TEXC_INLINE constexpr T &operator()(Index i, Index j = 0) const {
    return first[(i * F.down) + (j * F.across)];
  }

  /// Any element.
  TEXC_INLINE constexpr Element get(Index i, Index j) const {
    if (F.isWhole() || F.isStored(i, j))
      return (*this)(i, j);
    return F.isSymmetric ? (*this)(j, i) : Element(i == j ? 1 : 0);
  }

  /// For the kernels of the library.
  constexpr View<T, 2> matrix() const { return {first, {rows, columns}, {F.down, F.across}}; }
  constexpr View<T, 1> vector() const { return {first, {rows}, {F.down}}; }

  T *first;
};

template <class T, Index Rows, Index Columns, Index Down = 1, Index Across = Rows>
using Matrix = Ref<T, Form{Rows, Columns, Down, Across}>;

template <class T, Index Size, Index Stride = 1>
using Vector = Matrix<T, Size, 1, Stride>;

/// Column-major elements on the stack, which start undefined. It points into itself, so a compiler
/// leaves it in memory. What should stay in registers is a plain array with a view beside it.
template <class T, Index Rows, Index Columns = 1>
struct Array : Matrix<T, Rows, Columns> {
  TEXC_INLINE Array() : Matrix<T, Rows, Columns>{elements} {}
  Array(const Array &) = delete;
  Array &operator=(const Array &) = delete;

private:
  alignas(std::max<std::size_t>(widthFor<T>(Rows) * sizeof(T),
                                alignof(T))) T elements[Rows * Columns];
};

/// A kernel takes a number or an `alpha` in the type of the operand that it writes.
template <class T>
using Scalar = std::type_identity_t<std::remove_const_t<T>>;

template <class T, Form F>
TEXC_INLINE constexpr Ref<T, F.transposed()> transposed(Ref<T, F> a) {
  return {a.first};
}

/// The array behind a triangle.
template <class T, Form F>
TEXC_INLINE constexpr Ref<T, F.whole()> whole(Ref<T, F> a) {
  return {a.first};
}

namespace detail {

constexpr Form triangle(Form form, bool isLower, bool isUnit, bool isSymmetric = false) {
  (isLower ? form.above : form.below) = 0;
  form.isUnit = isUnit;
  form.isSymmetric = isSymmetric;
  return form;
}

/// A row of a pattern, as a template's argument.
template <std::size_t Size>
struct Marks {
  constexpr Marks(const char (&text)[Size]) { std::copy_n(text, Size, marks); }

  char marks[Size]{};
};

constexpr Form withZeros(Form form, std::initializer_list<const char *> rows) {
  form.zeros = {{}, form.columns, 1};
  std::size_t bit = 0;
  for (const char *row : rows)
    for (Index j = 0; j < form.columns; ++j, ++bit)
      form.zeros.bits[bit / 64] |= std::uint64_t{row[j] == '.'} << (bit % 64);
  return form;
}

} // namespace detail

template <class T, Form F>
TEXC_INLINE constexpr Ref<T, detail::triangle(F, true, false)> lower(Ref<T, F> a) {
  return {a.first};
}

template <class T, Form F>
TEXC_INLINE constexpr Ref<T, detail::triangle(F, false, false)> upper(Ref<T, F> a) {
  return {a.first};
}

template <class T, Form F>
TEXC_INLINE constexpr Ref<T, detail::triangle(F, true, true)> unitLower(Ref<T, F> a) {
  return {a.first};
}

template <class T, Form F>
TEXC_INLINE constexpr Ref<T, detail::triangle(F, false, true)> unitUpper(Ref<T, F> a) {
  return {a.first};
}

/// The symmetric matrix that has the lower triangle of `a`.
template <class T, Form F>
TEXC_INLINE constexpr Ref<T, detail::triangle(F, true, false, true)> symmetric(Ref<T, F> a) {
  return {a.first};
}

/// Promises a zero for each dot in `Rows`, such as `"x.", ".x"`. Products skip those elements.
template <detail::Marks... Rows, class T, Form F>
  requires(sizeof...(Rows) == F.rows && F.rows * F.columns <= Zeros::capacity)
TEXC_INLINE constexpr Ref<T, detail::withZeros(F, {Rows.marks...})> pattern(Ref<T, F> a) {
  return {a.first};
}

/// LAPACK's band storage: element (i, j) of the matrix is `storage(Above + i - j, j)`. A vector is
/// a diagonal matrix.
template <Index Below, Index Above, class T, Form F>
TEXC_INLINE constexpr auto banded(Ref<T, F> storage) {
  constexpr Form s = Below + Above + 1 == F.rows ? F : F.transposed();
  constexpr Form form{s.columns, s.columns, s.down, s.across - s.down, Below, Above,
                      false,     false,     true};
  return Ref<T, form>{storage.first + (Above * s.down)};
}

template <class T, Form F>
TEXC_INLINE constexpr Vector<T, std::min(F.rows, F.columns), F.down + F.across>
diagonal(Ref<T, F> a) {
  return {a.first};
}

/// The rows and columns from (i, j) on.
template <Index Rows, Index Columns, class T, Form F>
TEXC_INLINE constexpr Matrix<T, Rows, Columns, F.down, F.across> block(Ref<T, F> a, Index i,
                                                                       Index j) {
  return {&a(i, j)};
}

/// The matrix that starts `offset` elements into any array.
template <Index Rows, Index Columns, Index Down = 1, Index Across = Rows>
TEXC_INLINE constexpr auto matrixAt(auto &&array, Index offset = 0) {
  return Matrix<std::remove_pointer_t<decltype(std::data(array))>, Rows, Columns, Down, Across>{
      std::data(array) + offset};
}

template <Index Size, Index Stride = 1>
TEXC_INLINE constexpr auto vectorAt(auto &&array, Index offset = 0) {
  return matrixAt<Size, 1, Stride>(array, offset);
}

} // namespace texc::TEXC_FIXED
