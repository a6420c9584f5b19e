"""`einsum`, for dense and for sparse operands."""

import functools
from typing import Any

import numpy as np

from texc import _arrays, _contraction, _core, _options, _sparse, _subscripts
from texc._arrays import Array
from texc._einsum_types import Request
from texc._errors import DTypeError
from texc._function import Function, compile
from texc._program import Route, Trace


def einsum(*operands: Any, **options: Any) -> Any:
    """einsum(subscripts, *operands, out=None, dtype=None, order="K", casting="safe", optimize=True)

    `numpy.einsum`, in the best order of contraction and by compiled code. It takes the interleaved
    form too, and the longer alphabets of `opt_einsum.contract`. It ignores a path in `optimize`.
    Types other than real ones of up to 64 bits go to NumPy.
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
        request = Request(contraction, arrays, **keywords)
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
