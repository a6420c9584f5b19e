"""From what callers pass to arrays that compiled code can read, with no copy where that can be."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from texc._errors import DTypeError, Error

Array = NDArray[Any]

_CPU = 1  # DLPack's number for it


def view(value: Any, name: str) -> Array:
    """`value` as a plain ndarray, which shares its memory if it has any."""
    if type(value) is np.ndarray:
        return value
    if hasattr(value, "mask") and np.ma.is_masked(value):
        raise Error(f"{name} has masked elements, which would be read as if they were not")
    try:
        if isinstance(value, np.ndarray) or not hasattr(value, "__dlpack__"):
            return np.asarray(value)
        return _view_tensor(value)
    except (AttributeError, BufferError, RuntimeError, TypeError, ValueError) as error:
        raise DTypeError(f"{name} cannot be read as an array: {error}") from error


def _view_tensor(tensor: Any) -> Array:
    if tensor.__dlpack_device__()[0] != _CPU:
        raise ValueError("it is not in the CPU's memory")
    # DLPack does not carry the sign that PyTorch may keep beside a view.
    if hasattr(tensor, "is_neg") and tensor.is_neg():
        copy = np.from_dlpack(tensor.resolve_neg())
        copy.flags.writeable = False
        return copy
    return np.from_dlpack(tensor)


def view_to_write(value: Any, name: str) -> Array:
    if not isinstance(value, np.ndarray) and not hasattr(value, "__dlpack__"):
        raise DTypeError(f"{name} must be an array, not {type(value).__name__}")
    array = view(value, name)
    # DLPack shows the arrays of JAX as writable, which they are not.
    if not array.flags.writeable or type(value).__module__.startswith("jax"):
        raise Error(f"{name} is read-only")
    if (
        any(
            stride == 0 < extent - 1
            for stride, extent in zip(array.strides, array.shape, strict=True)
        )
        and array.size
    ):
        raise Error(f"{name} is broadcast, so its elements share their memory")
    return array


def is_real(dtype: np.dtype[Any]) -> bool:
    return dtype.kind in "biuf" and dtype.itemsize <= 8


def require_real(dtype: np.dtype[Any], name: str) -> None:
    if not is_real(dtype):
        kind = "complex" if dtype.kind == "c" else f"of type {dtype}"
        raise DTypeError(f"{name} is {kind}, but texc computes with real numbers of up to 64 bits")


def promote(dtypes: Iterable[np.dtype[Any]]) -> np.dtype[Any]:
    """NumPy's common type if that is float32 or float64, and else the next that is."""
    common = np.result_type(np.bool_, *dtypes)
    return np.dtype(np.float32 if common.kind == "f" and common.itemsize <= 4 else np.float64)


def is_by_columns(array: Array) -> bool:
    """Whether it lies nearer to Fortran's order than to C's."""
    strides = [abs(s) for s, extent in zip(array.strides, array.shape, strict=True) if extent > 1]
    return len(strides) > 1 and 0 < strides[0] < strides[-1]


def pack(array: Array, dtype: np.dtype[Any]) -> Array:
    """`array` itself if it is contiguous and of this type, and else a copy that is."""
    if array.dtype == dtype and array.flags.forc and array.flags.aligned:
        return array
    return np.array(array, dtype, order="F" if is_by_columns(array) else "C")
