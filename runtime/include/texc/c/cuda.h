/* What C callers of code for a GPU need. They link the library texc_cuda. */
#pragma once

#include "texc/c/status.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Waits for the work on a cudaStream_t. Returns TEXC_FAILED if a step of it has failed. */
int texc_cuda_wait(void *stream);

/* Waits, and frees the memory and the handles that are kept for the stream. */
int texc_cuda_release(void *stream);

#ifdef __cplusplus
}
#endif
