"""The options of a compilation."""

import operator
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import DTypeLike

from texc._errors import DTypeError, Error

Accuracy = Literal["fast", "stable"]
Check = Literal["first", "always", "never"]
Properties = str | Iterable[str]


@dataclass(frozen=True)
class Options:
    properties: dict[str, str] = field(default_factory=dict)
    dtype: np.dtype[Any] | None = None
    accuracy: Accuracy = "fast"
    check: Check = "first"
    # In bytes, or 0.
    memory_limit: int = 0


def require_choice(name: str, value: object, *choices: object) -> None:
    if not any(isinstance(value, type(choice)) and value == choice for choice in choices):
        raise Error(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")


def read_integer(name: str, value: Any, least: int, most: int = 2**63 - 1) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or np.ndim(value) > 0:
        raise DTypeError(f"{name} must be an integer, not {value!r}")
    if not least <= value <= most:
        raise Error(f"{name} must be from {least} to {most}, not {value}")
    return operator.index(value)


def read_memory_limit(limit: int | None) -> int:
    return 0 if limit is None else read_integer("memory_limit", limit, 1)


def read_dtype(dtype: DTypeLike | None) -> np.dtype[Any] | None:
    if dtype is not None and np.dtype(dtype) not in (np.float32, np.float64):
        raise DTypeError(f"dtype must be float32 or float64, not {np.dtype(dtype)}")
    return None if dtype is None else np.dtype(dtype)


def read_properties(given: Mapping[str, Properties]) -> dict[str, str]:
    lists = {}
    for name, properties in given.items():
        words = [properties] if isinstance(properties, str) else properties
        if not isinstance(words, list | tuple | set) or not all(isinstance(w, str) for w in words):
            raise DTypeError(
                f"{name} is no option, so it must give the properties of an operand, as in "
                f'{name}="SPD"; the values of operands go to the function that is returned'
            )
        lists[name] = ", ".join(words)
    return lists
