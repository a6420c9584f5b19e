/* How the C interfaces report a failure. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

enum texc_status {
  TEXC_OK = 0,
  /* A null pointer, a wrong size or type, or an output that overlaps another operand. Nothing has
     been written. */
  TEXC_BAD_OPERAND = 1,
  /* A matrix could not be factored or inverted, a loop's condition was NaN or overflowed, or a
     result could not be stored. */
  TEXC_FAILED = 2,
  /* A temporary, a result or a conversion needs more memory than there is. */
  TEXC_OUT_OF_MEMORY = 3,
  /* A loop ended by its count without meeting its `until`. Every output has been written. */
  TEXC_NOT_CONVERGED = 4
};

/* Why this thread's last failed call failed. The text lasts until its next failure. */
const char *texc_error_message(void);

#ifdef __cplusplus
}
#endif
