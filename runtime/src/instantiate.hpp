#pragma once

/// Instantiates a function template, whose one parameter is the scalar type, for float and double.
#define TEXC_INSTANTIATE(function)                                                                 \
  template decltype(function<float>) function<float>;                                              \
  template decltype(function<double>) function<double>
