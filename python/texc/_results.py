"""The named tuples in which several outputs come."""

import collections
import functools
import keyword
from typing import Any


@functools.cache
def get_result_type(names: tuple[str, ...]) -> Any:
    fields = [name + "_" if keyword.iskeyword(name) else name for name in names]
    base = collections.namedtuple("Results", fields, rename=True)  # type: ignore[misc]

    # Another process has no such class until it is asked for.
    def reduce(self: tuple[Any, ...]) -> tuple[Any, ...]:
        return _rebuild, (names, tuple(self))

    return type("Results", (base,), {"__slots__": (), "__reduce__": reduce})


def _rebuild(names: tuple[str, ...], values: tuple[Any, ...]) -> Any:
    return get_result_type(names)._make(values)
