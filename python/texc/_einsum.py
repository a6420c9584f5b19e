"""`einsum`, for dense and for sparse operands."""

import functools
from typing import Any

import numpy as np

from texc import _arrays, _contraction, _core, _options, _sparse, _subscripts
from texc._arrays import Array
from texc._einsum_types import Request
from texc._errors import DTypeError, Error
from texc._function import Function, compile
from texc._program import Route, Trace

# Keywords of opt_einsum that steer its own search and kernels.
_HINTS = {"backend", "memory_limit", "use_blas"}


def einsum(*operands: Any, **options: Any) -> Any:
    """einsum(subscripts, *operands, out=None, dtype=None, order="K", casting="safe", optimize=True)

    `numpy.einsum`, in the best order of contraction and by compiled code. It takes the interleaved
    form too, and the longer alphabets of `opt_einsum.contract`. It ignores a path in `optimize`.
    Types other than real ones of up to 64 bits go to NumPy.
    """
    return _dispatcher(*operands, **options)


class _Dispatcher(_core.Dispatcher):
    def _call(self, positional: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        if keywords.get("backend", "auto") not in ("auto", "numpy"):
            raise Error(f"the results are NumPy's, so there is no backend {keywords['backend']!r}")
        if keywords.keys() & _HINTS:
            return self(*positional, **{k: v for k, v in keywords.items() if k not in _HINTS})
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
    operands = []
    for number, position in enumerate(positions):
        given, name = arguments[position], f"operand {number}"
        operands.append(given if _sparse.is_sparse(given) else _arrays.view(given, name))
        _arrays.require_real(operands[-1].dtype, name)
    dtype, out = _options.read_dtype(keywords.get("dtype")), keywords.get("out")
    common = np.result_type(*(operand.dtype for operand in operands))
    if dtype is None and common.kind != "f":
        raise DTypeError(f"a sparse product of {common} may not be exact; pass dtype=float")
    contraction = _subscripts.parse(arguments, [operand.shape for operand in operands])
    function = _compile(_contraction.write_program(contraction.terms, contraction.result), dtype)
    return function(**{f"X{number}": each for number, each in enumerate(operands)}, out=out)
