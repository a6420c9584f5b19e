"""One call of built code: the memory for its outputs, and its results."""

from collections.abc import Mapping
from itertools import combinations
from typing import Any

import numpy as np

from texc import _core, _sparse
from texc._arguments import Target
from texc._arrays import Array
from texc._errors import DTypeError, Error
from texc._program import Operand


def run(
    variant: _core.Variant,
    inputs: Mapping[str, Operand],
    targets: Mapping[str, Target],
    dtype: np.dtype[Any],
) -> list[Operand]:
    """Returns the operand of each slot, after it has written the targets.

    A target that the function cannot write where it lies gets a copy of the output afterwards.
    """
    slots = variant.slots
    for (one, first), (other, second) in combinations(targets.items(), 2):
        if np.shares_memory(first.array, second.array):
            raise Error(f"the arrays for {one} and {other} overlap")
    operands: list[Any] = [inputs.get(slot.name) for slot in slots]
    for position, slot in enumerate(slots):
        target = targets.get(slot.name)
        if target:
            _check(slot, target.array, dtype)
        if not slot.is_written or slot.is_sparse:
            continue
        is_direct = target and slot.fits(target.array) and _is_apart(slot, target.array, inputs)
        array = target.array if target and is_direct else _core.empty(slot.shape, dtype, slot.axes)
        if slot.is_read:
            array[...] = operands[position]
        operands[position] = array
    variant.run(operands)
    for slot, operand in zip(slots, operands, strict=True):
        if (target := targets.get(slot.name)) and operand is not target.array:
            target.array[...] = operand
    return operands


def _check(slot: _core.Slot, array: Array, dtype: np.dtype[Any]) -> None:
    if slot.is_sparse:
        raise Error(f"{slot.name} is sparse, so it cannot be written in place")
    if array.shape != slot.shape:
        raise Error(f"{slot.name} has the shape {slot.shape}, but its array has {array.shape}")
    if not np.can_cast(dtype, array.dtype, "same_kind"):
        raise DTypeError(f"{slot.name} is of type {dtype}, but its array is of type {array.dtype}")


def _is_apart(slot: _core.Slot, array: Array, inputs: Mapping[str, Operand]) -> bool:
    """Whether it shares no memory with an input, but for the output's own old value."""
    return not any(
        np.may_share_memory(array, value)
        for name, value in inputs.items()
        if name != slot.name and isinstance(value, np.ndarray)
    )


def to_result(operand: Operand) -> Any:
    if isinstance(operand, _core.Sparse):
        return _sparse.to_scipy(operand)
    return operand[()] if operand.ndim == 0 else operand
