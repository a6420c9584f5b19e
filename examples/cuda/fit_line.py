"""Fits a line to four points that PyTorch and CuPy hold on a GPU. Nothing is copied.

python fit_line.py build/libformulas.so
"""

import ctypes
import sys
from typing import Any

import cupy
import torch

library = ctypes.CDLL(sys.argv[1])
library.least_squares_c.argtypes = [ctypes.c_int64] * 2 + [ctypes.c_void_p] * 4
library.texc_cuda_wait.argtypes = [ctypes.c_void_p]
library.texc_error_message.restype = ctypes.c_char_p


def address(array: Any, *shape: int) -> int:
    """A pointer says nothing of its array, so what the C function assumes is checked here."""
    found = array.__cuda_array_interface__
    if (found["typestr"], found["shape"], found.get("strides")) != ("<f8", shape, None):
        raise ValueError(f"expected a contiguous, row-major array of f64 with the shape {shape}")
    return int(found["data"][0])


def least_squares(X: Any, y: Any, b: Any, stream: int) -> None:
    n, m = X.shape
    operands = address(X, n, m), address(y, n), address(b, m)
    if library.least_squares_c(n, m, *operands, stream) or library.texc_cuda_wait(stream):
        raise RuntimeError(library.texc_error_message().decode())


OPERANDS = [[1, 0], [1, 1], [1, 2], [1, 3]], [1, 3, 4, 8], [0, 0]

X, y, b = (torch.tensor(each, dtype=torch.float64, device="cuda") for each in OPERANDS)
least_squares(X, y, b, torch.cuda.current_stream().cuda_stream)
print("PyTorch: y = {:.2f} + {:.2f} t".format(*b.tolist()))

X, y, b = (cupy.array(each, dtype=cupy.float64) for each in OPERANDS)
least_squares(X, y, b, cupy.cuda.get_current_stream().ptr)
print("CuPy: y = {:.2f} + {:.2f} t".format(*b.tolist()))
