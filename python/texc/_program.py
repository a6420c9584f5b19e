"""A program, with the code that has been built for the calls so far."""

import os
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from texc import _core
from texc._arrays import Array
from texc._options import Options
from texc._source import Source

Operand = Array | _core.Sparse
# The position of an argument, counting the keywords after the others, and of an item in it or -1.
Place = tuple[int, int]


@dataclass
class Call:
    """What a plan depends on."""

    # Contiguous, and all of one type.
    values: dict[str, Operand]
    is_single: bool
    # Those among the values that were integers, and so may be sizes.
    numbers: dict[str, int] = field(default_factory=dict)
    # Whether outputs are in C's order: in general, and those for which arrays are given.
    is_by_rows: bool = True
    layouts: dict[str, bool] = field(default_factory=dict)


class Route(NamedTuple):
    """How a call has filled one slot of its function."""

    read: Operand | None
    source: Place | None
    written: Operand | None
    target: Place | None


class Trace(NamedTuple):
    """How a call was made, for `Dispatcher` to do the same with the next."""

    variant: _core.Variant
    routes: list[Route]
    # The slots of the results, and their named tuple.
    results: list[int]
    result_type: Any = None
    # The keywords whose values are compiled in.
    sizes: frozenset[str] = frozenset()


class Built(NamedTuple):
    variant: _core.Variant
    outputs: tuple[str, ...]


class Program:
    MOST_VARIANTS = 1024

    def __init__(self, source: Source, options: Options, *, keeps_last: bool = False) -> None:
        self.source = source
        self.options = options
        self._keeps_last = keeps_last
        # What the builds so far have shown.
        self.last: _core.Description | None = None
        self.outputs: tuple[str, ...] = ()
        self.sizes: frozenset[str] = frozenset()
        # There is no lock, which a fork could inherit. Threads that race each get a valid variant.
        self._variants: dict[object, Built] = {}

    def adapt(self, call: Call, *, is_to_run: bool = False) -> _core.Adapted:
        name = os.fsencode(self.source.name)
        return _core.adapt(self.source.text, name, self.options, call, is_to_run)

    def build(self, call: Call) -> Built:
        """Plans and builds only if no earlier call was like this one."""
        if known := self._variants.get(self._describe(call)):
            return known
        adapted = self.adapt(call, is_to_run=True)
        variant = adapted.build()
        self.outputs = adapted.outputs
        if self._keeps_last:
            self.last = adapted.describe()
        self.sizes |= call.numbers.keys() - {slot.name for slot in variant.slots}
        if len(self._variants) >= self.MOST_VARIANTS:
            self._variants = {}
        built = self._variants[self._describe(call)] = Built(variant, adapted.outputs)
        return built

    def _describe(self, call: Call) -> object:
        operands = frozenset(
            (name, value.describe())
            if isinstance(value, _core.Sparse)
            else (name, value.shape, value.flags.c_contiguous)
            for name, value in call.values.items()
        )
        sizes = frozenset((name, call.numbers.get(name)) for name in self.sizes)
        return operands, sizes, call.is_single, call.is_by_rows, frozenset(call.layouts.items())
