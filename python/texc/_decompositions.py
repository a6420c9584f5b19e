"""CP and Tucker decompositions, with the names of TensorLy's parameters."""

import contextlib
import math
import random
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypedDict, Unpack

import numpy as np

from texc import _arrays, _core, _sparse
from texc._arrays import Array
from texc._errors import ConvergenceWarning, DTypeError, Error, warn
from texc._models import CPTensor, TuckerTensor
from texc._options import Options, read_integer, read_memory_limit
from texc._program import Operand
from texc._progress import Progress


class Keywords(TypedDict, total=False):
    n_iter_max: int
    tol: float | None
    init: Any
    random_state: int | np.random.Generator | np.random.RandomState | None
    mask: Any
    non_negative: bool
    verbose: bool | int | None
    memory_limit: int | None


def cp(tensor: Any, rank: int, **keywords: Unpack[Keywords]) -> CPTensor:
    """Fits `rank` components to a dense or sparse tensor, by alternating least squares.

    Args:
        n_iter_max: The most iterations; 100 by default.
        tol: It stops once an iteration changes the fit by less than this; 1e-6 by default.
        init: A model to start from, or "random", the default.
        random_state: The seed of a random start; 0 by default, and None draws one.
        mask: True or 1 where an element is known. The others are ignored, and may be NaN. A
            `numpy.ma` array brings its own.
        non_negative: Keeps every element of the model at 0 or above.
        verbose: True prints each iteration, and False nothing. By default a terminal or a notebook
            shows the latest of a long run.
        memory_limit: The most bytes of workspace that the plan may use.
    """
    return CPTensor(*_decompose(tensor, [rank], False, **keywords))


def tucker(tensor: Any, rank: int | Sequence[int], **keywords: Unpack[Keywords]) -> TuckerTensor:
    """Fits a core of the extents `rank`, by higher-order orthogonal iteration.

    One rank serves all modes. The keywords are those of `cp`.
    """
    ranks = list(rank) if isinstance(rank, Sequence | np.ndarray) else [rank]
    return TuckerTensor(*_decompose(tensor, ranks, True, **keywords))


class _Request(NamedTuple):
    is_tucker: bool
    ranks: list[int]
    iterations: int
    tolerance: float
    seed: int
    is_non_negative: bool
    start: dict[str, Array] | None
    report: Callable[[str], None] | None


def _decompose(
    tensor: Any,
    ranks: list[Any],
    is_tucker: bool,
    /,
    *,
    n_iter_max: int = 100,
    tol: float | None = 1e-6,
    init: Any = "random",
    random_state: Any = 0,
    mask: Any = None,
    non_negative: bool = False,
    verbose: bool | int | None = None,
    memory_limit: int | None = None,
    **others: object,
) -> tuple[tuple[Array, list[Array]], list[float], bool]:
    if others:
        known = ", ".join(Keywords.__annotations__)
        raise DTypeError(f"there is no keyword {others.popitem()[0]!r}; there are {known}")
    tolerance = float(tol or 0)
    if not 0 <= tolerance < math.inf:
        raise Error(f"tol must be a number of 0 or more, not {tol}")
    elements, known_elements = _read_tensor(tensor, mask)
    scaled = "core" if is_tucker else "weights"
    progress = Progress(bool(verbose))
    request = _Request(
        is_tucker,
        [read_integer("rank", rank, 1, _core.MOST_RANK) for rank in ranks],
        read_integer("n_iter_max", n_iter_max, 1, _core.MOST_ITERATIONS),
        tolerance,
        _read_seed(random_state),
        bool(non_negative),
        _read_start(init, scaled, len(elements.shape)),
        progress.report if verbose or verbose is None else None,
    )
    limit = read_memory_limit(memory_limit)
    with contextlib.closing(progress):
        parts, fits, converged = _core.decompose(
            elements, known_elements, request, Options(memory_limit=limit), elements.dtype == "f4"
        )
    if tolerance > 0 and not converged:
        message = f"the fit did not converge: its last change was not below {tolerance}"
        warn(message, ConvergenceWarning)
    factors = [parts[f"factor{mode}"] for mode in range(len(elements.shape))]
    return (parts[scaled], factors), fits, converged


def _read(value: Any, name: str, dtype: np.dtype[Any] | None = None) -> Operand:
    array = value if _sparse.is_sparse(value) else _arrays.view(value, name)
    _arrays.require_real(array.dtype, name)
    dtype = _arrays.promote([array.dtype]) if dtype is None else dtype
    if _sparse.is_sparse(array):
        return _sparse.borrow(array, dtype, name)
    return _arrays.pack(array, dtype)


def _read_tensor(tensor: Any, mask: Any) -> tuple[Operand, Operand | None]:
    if isinstance(tensor, np.ma.MaskedArray) and np.ma.is_masked(tensor):
        if mask is not None:
            raise Error("the tensor has masked elements, so it takes no other mask")
        tensor, mask = tensor.data, ~np.ma.getmaskarray(tensor)
    elements = _read(tensor, "the tensor")
    return elements, None if mask is None else _read(mask, "the mask", elements.dtype)


def _read_seed(state: Any) -> int:
    if isinstance(state, np.random.Generator | np.random.RandomState):
        return int.from_bytes(state.bytes(7))
    return (
        random.SystemRandom().getrandbits(63)
        if state is None
        else read_integer("random_state", state, 0)
    )


def _read_start(init: Any, scaled: str, order: int) -> dict[str, Array] | None:
    if isinstance(init, str) and init == "random":
        return None
    try:
        first, factors = init
        given = {f"factor{mode}": factor for mode, factor in enumerate(factors)}
    except (TypeError, ValueError):
        raise Error(f'init must be "random" or a pair ({scaled}, factors), not {init!r}') from None
    if len(given) != order:
        raise Error(f"init has {len(given)} factors, but the tensor has {order} modes")
    # TensorLy has None for weights that are all 1.
    given[scaled] = np.ones(np.shape(given["factor0"])[-1:]) if first is None else first
    start = {name: _arrays.view(part, f"{name} of init") for name, part in given.items()}
    for name, part in start.items():
        _arrays.require_real(part.dtype, f"{name} of init")
    return {name: _arrays.pack(part, np.dtype(np.float64)) for name, part in start.items()}
