"""`einsum`, with NumPy's rules for types and results."""

import functools
import math
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from texc import _arrays, _contraction, _core, _options, _sparse, _subscripts
from texc._arrays import Array
from texc._errors import DTypeError, Error
from texc._function import Function, compile
from texc._program import Route, Trace
from texc._subscripts import Contraction


def einsum(*operands: Any, **options: Any) -> Any:
    """einsum(subscripts, *operands, out=None, dtype=None, order="K", casting="safe", optimize=True)

    `numpy.einsum`, in the best order of contraction and by compiled code. It takes the interleaved
    form too, and the longer alphabets of `opt_einsum.contract`. `optimize` is ignored.
    """
    return _dispatcher(*operands, **options)


class _Dispatcher(_core.Dispatcher):
    def _call(self, positional: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        positions = _subscripts.find_operands(positional)
        if any(_sparse.is_sparse(positional[position]) for position in positions):
            return _contract_sparse(positional, positions, keywords)
        arrays = [_arrays.view(positional[at], f"operand {n}") for n, at in enumerate(positions)]
        if any(array is not positional[at] for array, at in zip(arrays, positions, strict=True)):
            viewed = dict(zip(positions, arrays, strict=True))
            return self(*(viewed.get(at, each) for at, each in enumerate(positional)), **keywords)

        contraction = _subscripts.parse(positional, [array.shape for array in arrays])
        request = _Request(contraction, arrays, **keywords)
        if request.is_view():
            return request.defer_to_numpy()
        result, evaluation = request.compute()
        if evaluation:
            place = len(positional) + list(keywords).index("out") if request.out is result else None
            self._remember(positional, keywords, _trace(evaluation, positions, result, place))
        return request.deliver(result)


_dispatcher = _Dispatcher()


def _trace(
    evaluation: _contraction.Evaluation, positions: range, result: Array, out: int | None
) -> Trace:
    slots = evaluation.variant.slots
    routes = [
        Route(None, None, result, None if out is None else (out, -1))
        if slot.is_written
        else Route(operand, (positions[int(slot.name.removeprefix("X"))], -1), None, None)
        for slot, operand in zip(slots, evaluation.operands, strict=True)
    ]
    return Trace(evaluation.variant, routes, [[slot.is_written for slot in slots].index(True)])


class _Request:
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
        optimize: object = True,
        **others: object,
    ) -> None:
        if others:
            raise DTypeError(f"einsum has no keyword {others.popitem()[0]!r}")
        self.order = order.upper() if isinstance(order, str) else order or "K"
        _options.require_choice("order", self.order, "C", "F", "A", "K")
        _options.require_choice("casting", casting, "no", "equiv", "safe", "same_kind", "unsafe")
        self.contraction, self.arrays, self.out, self.casting = contraction, arrays, out, casting
        self.shape = tuple(contraction.extents[label] for label in contraction.result)
        self.target = None if out is None else _arrays.view_to_write(out, "out")
        if self.target is not None and self.target.shape != self.shape:
            raise Error(f"the result has the shape {self.shape}, but out has {self.target.shape}")
        typed = arrays if self.target is None else [*arrays, self.target]
        for number, array in enumerate(typed):
            _arrays.require_real(
                array.dtype, f"operand {number}" if number < len(arrays) else "out"
            )
        self.dtype = np.result_type(*typed) if dtype is None else np.dtype(dtype)
        _arrays.require_real(self.dtype, "dtype")
        for number, array in enumerate(arrays):
            self._require_cast(f"operand {number}", array.dtype, self.dtype)
        if self.target is not None:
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
        return np.einsum(*arguments, result, optimize=len(self.arrays) > 2)

    def compute(self) -> tuple[Array, _contraction.Evaluation | None]:
        """The result, and how it was made if one call of a function has done all."""
        if 0 in self.contraction.extents.values():
            zeros = _contraction.allocate(self.shape, self.dtype, self.order, self.arrays)
            zeros.fill(0)
            return zeros, None
        precision = _arrays.promote([self.dtype])
        if self.dtype != precision:
            self.arrays = [array.astype(self.dtype, copy=False) for array in self.arrays]
        if self.dtype.kind in "iu" and not self._fits_mantissa():
            return np.asarray(self.defer_to_numpy()), None
        result = self.target
        if result is None or not self._can_write(result, precision):
            result = _contraction.allocate(self.shape, precision, self.order, self.arrays)
        evaluation = _contraction.evaluate(self.contraction, self.arrays, result)
        if self.dtype != precision:
            # By way of int64, small integers wrap around as NumPy's do.
            whole = result.astype(np.int64) if self.dtype.kind in "iu" else result
            return whole.astype(self.dtype, copy=False), None
        return result, evaluation if self.out is None or self.out is result else None

    def _fits_mantissa(self) -> bool:
        """Whether every partial sum of these integers is exact in float64."""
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
        if result is not self.target:
            np.copyto(self.target, result, casting="unsafe")
        return self.out


@functools.lru_cache(maxsize=1024)
def _compile(text: str, dtype: np.dtype[Any] | None) -> Function:
    return compile(text, dtype=dtype)


def _contract_sparse(arguments: tuple[Any, ...], positions: range, keywords: dict[str, Any]) -> Any:
    if others := keywords.keys() - {"out", "dtype", "optimize"}:
        raise DTypeError(f"with a sparse operand, einsum has no keyword {others.pop()!r}")
    operands = [arguments[position] for position in positions]
    contraction = _subscripts.parse(arguments, [np.shape(operand) for operand in operands])
    text = _contraction.write_program(contraction.terms, contraction.result)
    function = _compile(text, _options.read_dtype(keywords.get("dtype")))
    values = {f"X{number}": operand for number, operand in enumerate(operands)}
    return function(**values, out=keywords.get("out"))
