"""The keywords of one call of a function: its inputs, and the arrays for its outputs."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from texc import _arrays, _sparse
from texc._arrays import Array
from texc._errors import Error
from texc._program import Call, Operand, Place

_LARGEST_SIZE = 2**53


def convert_inputs(given: Mapping[str, Any], dtype: np.dtype[Any] | None) -> dict[str, Any]:
    """Contiguous arrays, `Sparse` and numbers, in one precision. What already is stays the same.

    As in NumPy, Python's own numbers have no say in the precision.
    """
    values = {
        name: value if _is_number(value) or _sparse.is_sparse(value) else _arrays.view(value, name)
        for name, value in given.items()
    }
    typed = {name: value.dtype for name, value in values.items() if hasattr(value, "dtype")}
    for name, own in typed.items():
        _arrays.require_real(own, name)
    dtype = _arrays.promote(typed.values()) if dtype is None else dtype
    return {name: _convert(value, dtype, name) for name, value in values.items()}


def _is_number(value: object) -> bool:
    return type(value) in (int, float, bool, np.float32, np.float64)


def _convert(value: Any, dtype: np.dtype[Any], name: str) -> Any:
    if _sparse.is_sparse(value):
        return _sparse.borrow(value, dtype, name)
    if isinstance(value, np.ndarray) and (value.ndim > 0 or value.dtype.kind == "f"):
        return _arrays.pack(value, dtype)
    if isinstance(value, np.floating):
        return value if value.dtype == dtype else dtype.type(value)
    if isinstance(value, np.ndarray) or abs(value) >= _LARGEST_SIZE and isinstance(value, int):
        return _convert_integer(int(value), name)
    return value


def _convert_integer(number: int, name: str) -> int | float:
    try:
        return number if abs(number) < _LARGEST_SIZE else float(number)
    except OverflowError:
        raise Error(f"{name} is too large for a float") from None


def describe(inputs: Mapping[str, Any], dtype: np.dtype[Any] | None) -> Call:
    """`inputs` come from `convert_inputs`."""
    if dtype is None:
        dtype = _arrays.promote(value.dtype for value in inputs.values() if hasattr(value, "dtype"))
    values: dict[str, Operand] = {
        name: np.array(value, dtype) if _is_number(value) else value
        for name, value in inputs.items()
    }
    arrays = [value for value in values.values() if isinstance(value, np.ndarray)]
    oriented = [array for array in arrays if array.flags.c_contiguous != array.flags.f_contiguous]
    return Call(
        values,
        is_single=dtype == np.float32,
        numbers={name: value for name, value in inputs.items() if type(value) is int},
        is_by_rows=not oriented or any(array.flags.c_contiguous for array in oriented),
    )


class Target:
    """An array that the caller has given for an output."""

    def __init__(self, name: str, given: Any, place: Place | None) -> None:
        self.given = given
        self.array: Array = _arrays.view_to_write(given, f"the array for {name}")
        self.place = place if self.array is given else None


def read_targets(out: Any, outputs: tuple[str, ...], position: int) -> dict[str, Target]:
    """`out`, which is the argument at `position`, by the names of the outputs."""
    places: list[Place | None]
    if isinstance(out, Mapping):
        if unknown := out.keys() - outputs:
            raise Error(f"out has {unknown.pop()!r}, but the outputs are {', '.join(outputs)}")
        arrays, places = [out.get(name) for name in outputs], [None] * len(outputs)
    elif isinstance(out, tuple):
        arrays, places = list(out), [(position, item) for item in range(len(out))]
    else:
        arrays, places = [out], [(position, -1)]
    if len(arrays) != len(outputs):
        raise Error(f"out must be a tuple with an array or None for each of {', '.join(outputs)}")
    return {
        name: Target(name, array, place)
        for name, array, place in zip(outputs, arrays, places, strict=True)
        if array is not None
    }
