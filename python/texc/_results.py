"""The named tuples in which several outputs come."""

import collections
import functools
import keyword
from typing import Any


@functools.cache
def get_result_type(names: tuple[str, ...]) -> Any:
    fields = [name + "_" if keyword.iskeyword(name) else name for name in names]
    result_type: Any = collections.namedtuple("Results", fields, rename=True)  # type: ignore[misc]
    # Another process has no such class until it is asked for.
    result_type.__reduce__ = lambda self: (_rebuild, (names, tuple(self)))
    return result_type


def _rebuild(names: tuple[str, ...], values: tuple[Any, ...]) -> Any:
    return get_result_type(names)._make(values)
