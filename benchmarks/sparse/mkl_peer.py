"""A matrix in CSR for Intel's MKL, which comes from the package `mkl`."""

import ctypes
import importlib.metadata
import os
from pathlib import Path

from scipy.sparse import csr_array

NON_TRANSPOSE, GENERAL, AGGRESSIVE = 10, 20, 81
EXPECTED_CALLS = 1_000_000


class Description(ctypes.Structure):
    _fields_ = [(name, ctypes.c_int) for name in ("type", "mode", "diagonal")]


def load() -> ctypes.CDLL:
    try:
        files = importlib.metadata.files("mkl") or []
    except importlib.metadata.PackageNotFoundError:
        raise SystemExit("MKL is missing: pip install mkl") from None
    # Its threads then come from the OpenMP library that the process has already.
    os.environ.setdefault("MKL_THREADING_LAYER", "GNU")
    return ctypes.CDLL(str(next(f for f in files if f.name.startswith("libmkl_rt.so")).locate()))


def describe() -> str:
    """Its version, and the kernels that it has loaded. It chooses them by the processor's maker."""
    maps = Path("/proc/self/maps").read_text()
    kernels = [name for name in ("avx512", "avx2", "mc3", "def") if f"libmkl_{name}." in maps]
    return f"MKL {importlib.metadata.version('mkl')}, kernels: {', '.join(kernels)}"


def check(status: int) -> None:
    if status != 0:
        raise SystemExit(f"MKL failed with status {status}")


class Matrix:
    """It borrows the arrays of `a`, whose indices have 32 bits."""

    def __init__(self, library: ctypes.CDLL, a: csr_array, inspected: bool) -> None:
        self.library = library
        self._as_parameter_ = handle = ctypes.c_void_p()
        arrays = (array.ctypes for array in (a.indptr, a.indptr[1:], a.indices, a.data))
        check(library.mkl_sparse_d_create_csr(ctypes.byref(handle), 0, *a.shape, *arrays))
        if inspected:
            general = Description(GENERAL)
            check(library.mkl_sparse_set_mv_hint(self, NON_TRANSPOSE, general, EXPECTED_CALLS))
            check(library.mkl_sparse_set_memory_hint(self, AGGRESSIVE))
            check(library.mkl_sparse_optimize(self))

    def __del__(self) -> None:
        self.library.mkl_sparse_destroy(self)
