"""SciPy's sparse arrays as operands and results. SciPy is imported only for a result."""

import copyreg
import sys
from typing import Any

import numpy as np

from texc._arrays import Array, promote, require_real
from texc._core import Sparse
from texc._errors import DTypeError, Error

_NARROW = np.iinfo(np.int32)


def is_sparse(value: object) -> bool:
    scipy = sys.modules.get("scipy.sparse")
    return isinstance(value, Sparse) or (scipy is not None and bool(scipy.issparse(value)))


def _pack_indices(arrays: tuple[Array, ...], largest: int) -> tuple[Array, ...]:
    """In 32 bits, as functions take them, unless something is too large for that."""
    is_narrow = largest <= _NARROW.max and all(
        array.dtype == np.int32 or not array.size or 0 <= array.min() <= array.max() <= _NARROW.max
        for array in arrays
    )
    return tuple(
        np.require(array, np.int32 if is_narrow else np.int64, ["C", "A"]) for array in arrays
    )


def borrow(value: Any, dtype: np.dtype[Any], name: str) -> Sparse:
    """Shares the arrays of CSR, CSC and COO where their types allow."""
    if isinstance(value, Sparse):
        return value if value.dtype == dtype else borrow(to_scipy(value), dtype, name)
    if value.format not in ("csr", "csc", "coo") or value.ndim != 2:
        value = value.tocsr() if value.ndim == 2 else value.tocoo()
    data = np.require(value.data, dtype, ["C", "A"])
    largest = max(*value.shape, len(data))
    try:
        if value.format == "coo":
            return Sparse.coordinates(value.shape, _pack_indices(value.coords, largest), data)
        offsets, indices = _pack_indices((value.indptr, value.indices), largest)
        rows, columns = value.shape
        return Sparse.compressed(value.format == "csr", rows, columns, offsets, indices, data)
    except Error as error:
        raise Error(f"{name}: {error}") from None


def to_scipy(value: Sparse) -> Any:
    try:
        import scipy.sparse
    except ImportError as error:
        raise Error("a sparse result needs SciPy; run 'pip install scipy'") from error
    kind = scipy.sparse.csr_array if len(value.shape) == 2 else scipy.sparse.coo_array
    return kind(value.copy_arrays(), shape=value.shape)


def prepare(array: Any) -> Sparse:
    """A copy of a SciPy sparse array, for many calls.

    Its indices are checked once, the compiler chooses its formats, and it keeps each conversion.
    """
    if not is_sparse(array):
        raise DTypeError(f"only a sparse array can be prepared, not {type(array).__name__}")
    if isinstance(array, Sparse):
        return array
    require_real(array.dtype, "the array")
    prepared = borrow(array.copy(), promote([array.dtype]), "the array")
    prepared.format = "Sparse"
    return prepared


copyreg.pickle(Sparse, lambda value: (prepare, (to_scipy(value),)))
