// Reads the arguments of the functions in texc/c/kernels.h and texc/c/sparse_kernels.h.
#pragma once

#include "texc/c/kernels.h"
#include "texc/fit.hpp"

#include <bit>
#include <deque>
#include <string>
#include <vector>

namespace texc::c {

template <class T>
T *first(const auto *descriptor) {
  return static_cast<T *>(descriptor->data) + descriptor->offset;
}

template <class T>
View<T, 1> viewAs(const texc_vector *x) {
  return {first<T>(x), {x->extents[0]}, {x->strides[0]}};
}

template <class T>
View<T, 2> viewAs(const texc_matrix *a) {
  return {first<T>(a), {a->extents[0], a->extents[1]}, {a->strides[0], a->strides[1]}};
}

/// One of the lists of indices in "i,k;k,j;i,j".
inline std::string list(const texc_vector *indices, int position) {
  std::string_view rest = first<const char>(indices);
  for (; position > 0; --position)
    rest.remove_prefix(rest.find(';') + 1);
  return std::string(rest.substr(0, rest.find(';')));
}

/// The result refers to `names`.
template <class T>
Indexed<T> indexedAs(const texc_tensor *a, const std::string &names) {
  struct Header {
    void *allocated;
    void *data;
    Index offset;
  };
  const auto *header = static_cast<const Header *>(a->descriptor);
  const auto *extents = reinterpret_cast<const Index *>(header + 1);
  return {first<T>(header), static_cast<std::size_t>(a->rank), extents, extents + a->rank,
          names.c_str()};
}

/// Takes the inputs of a `fit` in order. What it returns lasts as long as it does.
template <class T>
class FitReader {
public:
  FitReader(const texc_vector *inputs, const texc_vector *indices)
      : word(first<const Index>(inputs)), end(word + inputs->extents[0]), indices(indices) {}

  const char *readNames() {
    return names.emplace_back(list(indices, static_cast<int>(names.size()))).c_str();
  }

  Indexed<const T> readArray() {
    const Index *const words = word;
    const Index rank = words[0];
    word += 3 + (2 * rank);
    return {std::bit_cast<const T *>(words[1]) + words[2], static_cast<std::size_t>(rank),
            words + 3, words + 3 + rank, readNames()};
  }

  std::vector<ModelTerm<T>> readModel(View<T, 1> coefficients) {
    std::vector<ModelTerm<T>> model;
    while (word != end) {
      if (*word > 0) {
        model.back().factors.push_back(readArray());
      } else {
        model.push_back({coefficients(model.size()), {}});
        readNames();
        ++word;
      }
    }
    return model;
  }

private:
  const Index *word;
  const Index *end;
  const texc_vector *indices;
  std::deque<std::string> names;
};

} // namespace texc::c
