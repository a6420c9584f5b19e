"""Fits a line to four points that PyTorch and CuPy hold on a GPU. Nothing is copied.

python fit_line.py build/libformulas.so
"""

import ctypes
import sys

import cupy
import torch

library = ctypes.CDLL(sys.argv[1])
library.least_squares_c.argtypes = [ctypes.c_int64] * 2 + [ctypes.c_void_p] * 4
library.texc_cuda_wait.argtypes = [ctypes.c_void_p]
library.texc_error_message.restype = ctypes.c_char_p


def least_squares(rows: int, columns: int, X: int, y: int, b: int, stream: int) -> None:
    """Takes the addresses of contiguous arrays of f64, and that of a stream."""
    if library.least_squares_c(rows, columns, X, y, b, stream) or library.texc_cuda_wait(stream):
        sys.exit(library.texc_error_message().decode())


# The program takes X by columns, which are the rows here.
COLUMNS = [[1.0, 1, 1, 1], [0, 1, 2, 3]]
VALUES = [1.0, 3, 4, 8]

tensors = [torch.tensor(a, dtype=torch.float64, device="cuda") for a in (COLUMNS, VALUES, [0, 0])]
X, y, b = (tensor.data_ptr() for tensor in tensors)
least_squares(4, 2, X, y, b, torch.cuda.current_stream().cuda_stream)
print("PyTorch: y = {:.2f} + {:.2f} t".format(*tensors[2].tolist()))

arrays = [cupy.array(a, dtype=cupy.float64) for a in (COLUMNS, VALUES, [0, 0])]
X, y, b = (array.data.ptr for array in arrays)
least_squares(4, 2, X, y, b, cupy.cuda.get_current_stream().ptr)
print("CuPy: y = {:.2f} + {:.2f} t".format(*arrays[2].tolist()))
