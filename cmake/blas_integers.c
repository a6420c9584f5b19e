// Tells whether the BLAS or LAPACK takes 64-bit integers. Each integer here has room for either.
#include <stdint.h>
#include <stdio.h>

void dscal_(const int32_t *n, const double *alpha, double *x, const int32_t *stride);
void dgetrf_(const int32_t *m, const int32_t *n, double *a, const int32_t *lda, int32_t *swaps,
             int32_t *info);

int main(void) {
  // In 64 bits this count is negative, and nothing is scaled.
  const int32_t count[2] = {1, -1};
  const int32_t one[2] = {1, 0};
  const double two = 2;
  double x = 1;
  dscal_(count, &two, &x, one);
  if (x != 2) {
    puts("wide BLAS");
    return 1;
  }

  int32_t swap[2];
  int32_t info[2] = {-1, -1};
  dgetrf_(one, one, &x, one, swap, info);
  if (info[1] != -1) {
    puts("wide LAPACK");
    return 1;
  }
  return 0;
}
