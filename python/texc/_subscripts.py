"""The subscripts of `einsum`, in NumPy's two forms."""

import operator
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from texc._errors import DTypeError, Error

Labels = list[Hashable]


@dataclass(frozen=True)
class _Broadcast:
    """A dimension that an ellipsis stands for, counted from the last."""

    place: int

    def __repr__(self) -> str:
        return f"dimension {-self.place} of the ellipsis"


class Contraction(NamedTuple):
    """A label for each dimension of each operand and of the result, and the extent of each."""

    terms: list[Labels]
    result: Labels
    extents: dict[Hashable, int]


def find_operands(arguments: Sequence[Any]) -> range:
    """Their positions among the arguments."""
    if len(arguments) < 2:
        raise Error("einsum needs subscripts and at least one operand")
    if isinstance(arguments[0], str | bytes):
        return range(1, len(arguments))
    return range(0, len(arguments) - 1, 2)


def parse(arguments: Sequence[Any], shapes: list[tuple[int, ...]]) -> Contraction:
    if isinstance(arguments[0], str | bytes):
        text = arguments[0] if isinstance(arguments[0], str) else arguments[0].decode("latin-1")
        left, arrow, right = text.replace(" ", "").partition("->")
        terms = [_read_term(term) for term in left.split(",")]
        result = _read_term(right) if arrow else None
    else:
        terms = [_read_list(labels) for labels in arguments[1::2]]
        result = _read_list(arguments[-1]) if len(arguments) % 2 else None
    if len(terms) != len(shapes):
        raise Error(f"there are subscripts for {len(terms)} operands, but {len(shapes)} are given")
    if result is None:
        result = _infer_result(terms)
    terms = [_expand(term, len(shapes[number]), number) for number, term in enumerate(terms)]
    extents = _match_extents(terms, shapes)
    return Contraction(terms, _complete_result(result, extents), extents)


def _read_term(text: str) -> Labels:
    """Beyond ASCII any character is a label, as in opt_einsum."""
    labels: Labels = []
    for number, part in enumerate(text.split("...")):
        for character in part:
            if character.isascii() and not character.isalpha():
                raise Error(f"{character!r} in {text!r} is no letter, and no part of '...'")
        labels += [..., *part] if number else part
    return labels


def _read_list(labels: Any) -> Labels:
    """As in opt_einsum, they need not be integers."""
    if not isinstance(labels, list | tuple | range | np.ndarray):
        raise DTypeError(f"each operand must be followed by a list of subscripts, not {labels!r}")
    if not all(isinstance(label, Hashable) and not isinstance(label, float) for label in labels):
        raise DTypeError(f"the subscripts {labels!r} must be integers, names or Ellipsis")
    return [operator.index(each) if isinstance(each, np.integer) else each for each in labels]


def _infer_result(terms: list[Labels]) -> Labels:
    counts = Counter(label for term in terms for label in term if label is not ...)
    single: list[Any] = [label for label, count in counts.items() if count == 1]
    try:
        return [..., *sorted(single)]
    except TypeError:
        raise DTypeError(f"{single} have no order, so the result needs subscripts") from None


def _replace_ellipsis(labels: Labels, count: int) -> Labels:
    if labels.count(...) > 1:
        raise Error("the subscripts of one array may have only one ellipsis")
    at = labels.index(...)
    return [*labels[:at], *map(_Broadcast, range(count, 0, -1)), *labels[at + 1 :]]


def _expand(term: Labels, rank: int, number: int) -> Labels:
    named = len(term) - term.count(...)
    if named > rank or (named < rank and ... not in term):
        raise Error(f"operand {number} has {rank} dimensions, but {named} subscripts")
    return _replace_ellipsis(term, rank - named) if ... in term else term


def _match_extents(terms: list[Labels], shapes: list[tuple[int, ...]]) -> dict[Hashable, int]:
    """An extent of 1 is broadcast, but not along a diagonal."""
    extents: dict[Hashable, int] = {}
    for number, (term, shape) in enumerate(zip(terms, shapes, strict=True)):
        own: dict[Hashable, int] = {}
        for label, extent in zip(term, shape, strict=True):
            if own.setdefault(label, extent) != extent:
                raise Error(f"{label!r} is both {own[label]} and {extent} in operand {number}")
            if extents.get(label, 1) == 1:
                extents[label] = extent
            elif extent not in (1, extents[label]):
                raise Error(
                    f"{label!r} is {extent} in operand {number}, but {extents[label]} before it"
                )
    return extents


def _complete_result(result: Labels, extents: dict[Hashable, int]) -> Labels:
    broadcast = sum(isinstance(label, _Broadcast) for label in extents)
    if ... in result:
        result = _replace_ellipsis(result, broadcast)
    elif broadcast:
        raise Error("an ellipsis stands for dimensions, so the result needs one too")
    for label, count in Counter(result).items():
        if count > 1:
            raise Error(f"the result has the subscript {label!r} twice")
        if label not in extents:
            raise Error(f"the result has the subscript {label!r}, which no operand has")
    return result
