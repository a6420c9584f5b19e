"""NumPy's rules for the types and the result of an einsum."""

import math
from typing import Any

import numpy as np
from numpy import einsum as numpy_einsum  # A user may put ours in its place.
from numpy.typing import DTypeLike

from texc import _arrays, _contraction, _options
from texc._arrays import Array
from texc._errors import DTypeError, Error
from texc._subscripts import Contraction


class Request:
    """A contraction of dense arrays, with NumPy's keywords."""

    def __init__(
        self,
        contraction: Contraction,
        arrays: list[Array],
        /,
        *,
        out: Any = None,
        dtype: DTypeLike | None = None,
        order: str | None = "K",
        casting: Any = "safe",
        optimize: object = False,
        **others: object,
    ) -> None:
        if others:
            raise DTypeError(f"einsum has no keyword {others.popitem()[0]!r}")
        self.order: Any = order.upper() if isinstance(order, str) else order or "K"
        _options.require_choice("order", self.order, "C", "F", "A", "K")
        _options.require_choice("casting", casting, "no", "equiv", "safe", "same_kind", "unsafe")
        self.contraction, self.arrays, self.out, self.casting = contraction, arrays, out, casting
        self.shape = tuple(contraction.extents[label] for label in contraction.result)
        self.target = None if out is None else _arrays.view_to_write(out, "out")
        if self.target is not None and self.target.shape != self.shape:
            raise Error(f"the result has the shape {self.shape}, but out has {self.target.shape}")
        typed = arrays if self.target is None else [*arrays, self.target]
        self.dtype = np.result_type(*typed) if dtype is None else np.dtype(dtype)
        for number, array in enumerate(arrays):
            self._require_cast(f"operand {number}", array.dtype, self.dtype)
        # With `optimize`, NumPy lets the result have any type. Here its values must then survive.
        if self.target is not None and optimize is False:
            self._require_cast("the result", self.dtype, self.target.dtype)

    def _require_cast(self, name: str, source: np.dtype[Any], target: np.dtype[Any]) -> None:
        if not np.can_cast(source, target, self.casting):
            raise DTypeError(
                f"casting={self.casting!r} forbids making {target} of {name}, a {source}"
            )

    def is_view(self) -> bool:
        """Whether it only transposes one array, or takes a diagonal of it."""
        return (
            self.out is None
            and len(self.arrays) == 1
            and len(self.contraction.result) == len(self.contraction.extents)
            and self.dtype == np.result_type(self.arrays[0])
        )

    def defer_to_numpy(self) -> Any:
        numbers = {label: number for number, label in enumerate(self.contraction.extents)}
        arguments: list[Any] = []
        for array, term in zip(self.arrays, self.contraction.terms, strict=True):
            arguments += [array, [numbers[label] for label in term]]
        result = [numbers[label] for label in self.contraction.result]
        # An order matters from three operands on, and objects need not commute.
        optimize = len(self.arrays) > 2 and self.dtype.kind in "fc"
        return numpy_einsum(*arguments, result, order=self.order, optimize=optimize)

    def compute(self) -> tuple[Array, _contraction.Evaluation | None]:
        """The result, and how it was made if one call of a function has done all."""
        precision = _arrays.promote([self.dtype]) if _arrays.is_real(self.dtype) else None
        if precision is None or self.dtype != precision:
            self.arrays = [array.astype(self.dtype, copy=False) for array in self.arrays]
        if precision is None or 0 in self.contraction.extents.values() or not self._fits_mantissa():
            return np.asarray(self.defer_to_numpy(), self.dtype), None
        result = self.target
        if result is None or not self._can_write(result, precision):
            result = _contraction.allocate(self.contraction, self.arrays, precision, self.order)
        evaluation = _contraction.evaluate(self.contraction, self.arrays, result)
        if self.dtype != precision:
            # By way of int64, small integers wrap around as NumPy's do.
            whole = result.astype(np.int64) if self.dtype.kind in "iu" else result
            return whole.astype(self.dtype, copy=False), None
        return result, evaluation if self.out is None or self.out is result else None

    def _fits_mantissa(self) -> bool:
        """If these are integers, whether every partial sum is exact in float64."""
        if self.dtype.kind not in "iu":
            return True
        largest = [max(int(array.max()), -int(array.min()), 1) for array in self.arrays]
        terms = math.prod(self.contraction.extents.values()) // math.prod(self.shape)
        return terms * math.prod(largest) <= 2**53

    def _can_write(self, array: Array, precision: np.dtype[Any]) -> bool:
        return (
            self.dtype == precision
            and _contraction.is_packed(array, precision)
            and not any(np.may_share_memory(array, operand) for operand in self.arrays)
        )

    def deliver(self, result: Array) -> Any:
        if self.target is None:
            return result[()] if result.ndim == 0 else result
        if not np.can_cast(result.dtype, self.target.dtype, self.casting) and not np.array_equal(
            result, result.astype(self.target.dtype)
        ):
            self._require_cast("the result", result.dtype, self.target.dtype)
        if result is not self.target:
            np.copyto(self.target, result, casting="unsafe")
        return self.out
