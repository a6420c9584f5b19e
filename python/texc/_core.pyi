from typing import Any

import numpy as np

from texc._arrays import Array
from texc._decompositions import _Request
from texc._options import Options
from texc._program import Call, Operand, Trace

__version__: str
MOST_ITERATIONS: int
MOST_RANK: int

def set_threads(count: int, /) -> None:
    """Sets how many threads the calling thread's later calls use."""

def get_threads() -> int:
    """How many threads a call from this thread would use."""

def empty(shape: tuple[int, ...], dtype: np.dtype[Any], axes: list[int], /) -> Array:
    """As `numpy.empty`, in memory that suits a result. The first of `axes` runs fastest."""

class Sparse:
    """A sparse operand. It borrows its arrays, whose indices it checks."""

    format: str
    @property
    def shape(self) -> tuple[int, ...]: ...
    @property
    def dtype(self) -> np.dtype[Any]: ...
    @staticmethod
    def compressed(
        by_rows: bool, rows: int, columns: int, offsets: Array, indices: Array, values: Array, /
    ) -> Sparse: ...
    @staticmethod
    def coordinates(
        shape: tuple[int, ...], indices: tuple[Array, ...], values: Array, /
    ) -> Sparse: ...
    def describe(self) -> str: ...
    def copy_arrays(self) -> tuple[Any, ...]: ...

class Slot:
    """A parameter of a built function."""

    name: str
    is_sparse: bool
    is_read: bool
    is_written: bool
    shape: tuple[int, ...]
    axes: list[int]
    def fits(self, array: Array, /) -> bool: ...

class Variant:
    """A built function, for operands of one set of shapes."""

    slots: list[Slot]
    def bind(self, values: dict[str, Operand], checks: bool, /) -> dict[str, Operand]: ...
    def run(self, operands: list[Any], /) -> None: ...

class Description:
    """A planned program, without its data."""

    def plan(self) -> dict[str, Any]: ...
    def cpp(self) -> str: ...
    def latex(self) -> str: ...
    def plain(self) -> str: ...

class Adapted:
    """A program that is planned for one call."""

    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    def describe(self) -> Description: ...
    def build(self) -> Variant: ...

class Dispatcher:
    """Repeats the calls that it remembers, and leaves others to `_call` of its subclass."""

    def __call__(self, /, *positional: Any, **keywords: Any) -> Any: ...
    def _remember(
        self, positional: tuple[Any, ...], keywords: dict[str, Any], trace: Trace, /
    ) -> None: ...

def sketch(text: bytes, name: bytes, /) -> str: ...
def adapt(
    text: bytes, name: bytes, options: Options, call: Call, is_to_run: bool, /
) -> Adapted: ...
def decompose(
    tensor: Operand, mask: Operand | None, request: _Request, options: Options, is_single: bool
) -> tuple[dict[str, Array], list[float], bool]: ...
