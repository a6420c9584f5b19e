"""A contraction of arrays of floats, as a program.

Every array is seen with its dimensions in the order of their strides, and without those of extent
1. So any transposition of a contiguous array is read where it lies, and contractions that differ
only in their spelling are one program.
"""

import functools
from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np

from texc import _core
from texc._arrays import Array
from texc._options import Options
from texc._program import Call, Operand, Program
from texc._source import Source
from texc._subscripts import Contraction, Labels


class Evaluation(NamedTuple):
    variant: _core.Variant
    # As the function took them.
    operands: list[Array]


def arrange(array: Array, labels: Labels) -> tuple[Array, Labels]:
    """A view whose first dimension runs fastest."""
    kept = [axis for axis, extent in enumerate(array.shape) if extent != 1]
    order = sorted(range(len(kept)), key=lambda at: abs(array.strides[kept[at]]))
    return array.squeeze().transpose(order), [labels[kept[at]] for at in order]


def is_packed(array: Array, dtype: np.dtype[Any]) -> bool:
    """Whether the function can read or write it where it lies."""
    view = arrange(array, list(range(array.ndim)))[0]
    return view.dtype == dtype and view.flags.f_contiguous and view.flags.aligned


def _drop_repetitions(arrays: list[Array], terms: list[Labels]) -> list[Array]:
    """Cuts a dimension of stride 0 to one element, if another operand gives its label's extent."""
    real = {
        label
        for array, term in zip(arrays, terms, strict=True)
        for label, extent, stride in zip(term, array.shape, array.strides, strict=True)
        if extent > 1 and stride != 0
    }
    cut = []
    for array, term in zip(arrays, terms, strict=True):
        slices = [
            slice(1 if stride == 0 and label in real and term.count(label) == 1 else None)
            for label, stride in zip(term, array.strides, strict=True)
        ]
        cut.append(array[*slices, ...])
    return cut


def write_program(terms: list[Labels], result: Labels) -> str:
    numbers: dict[Hashable, int] = {}
    for term in terms:
        for label in term:
            numbers.setdefault(label, len(numbers))

    def spell(name: str, labels: Labels) -> str:
        return name + f"[{','.join(f'i{numbers[each]}' for each in labels)}]" * bool(labels)

    declarations = [
        f"Tensor X{number}({', '.join(f'n{numbers[label]}' for label in term)})"
        for number, term in enumerate(terms)
        if term
    ]
    product = "*".join(spell(f"X{number}", term) for number, term in enumerate(terms))
    summed = [label for label in numbers if label not in result]
    value = f"{spell('sum', summed)}({product})" if summed else product
    return "\n".join([*declarations, f"{spell('Y', result)} = {value}"])


@functools.lru_cache(maxsize=1024)
def _get_program(text: str) -> Program:
    return Program(Source(text.encode(), "einsum.texc"), Options())


def evaluate(contraction: Contraction, arrays: list[Array], result: Array) -> Evaluation:
    """Writes `result`, which is packed, has elements, and shares no memory with the others."""
    terms = []
    values: dict[str, Array] = {}
    for array, labels in zip(
        _drop_repetitions(arrays, contraction.terms), contraction.terms, strict=True
    ):
        view, term = arrange(array, labels)
        terms.append(term)
        values[f"X{len(values)}"] = np.require(view, result.dtype, ["F", "A"])
    output, labels = arrange(result, contraction.result)
    inputs: dict[str, Operand] = dict(values)
    call = Call(inputs, is_single=result.dtype == np.float32, is_by_rows=False)
    variant = _get_program(write_program(terms, labels)).build(call).variant
    operands = [values.get(slot.name, output) for slot in variant.slots]
    variant.run(list(operands))
    return Evaluation(variant, operands)


def _sort_labels(contraction: Contraction, arrays: list[Array]) -> Labels:
    """Fastest first: in C's order, but for what all operands that have two labels say of them."""
    strides = [
        {
            label: abs(stride)
            for label, stride, extent in zip(term, array.strides, array.shape, strict=True)
            if stride and extent > 1
        }
        for term, array in zip(contraction.terms, arrays, strict=True)
    ]
    summed = [label for label in contraction.extents if label not in contraction.result]
    labels: Labels = []
    for label in reversed([*contraction.result, *summed]):
        place = len(labels)
        for at, other in reversed(list(enumerate(labels))):
            votes = [own[label] < own[other] for own in strides if label in own and other in own]
            if not all(votes):
                break
            place = at if votes else place
        labels.insert(place, label)
    return labels


def allocate(
    contraction: Contraction, arrays: list[Array], dtype: np.dtype[Any], order: str
) -> Array:
    """A result, in the layout that `order` means to NumPy."""
    result = contraction.result
    if order == "K":
        axes = [result.index(each) for each in _sort_labels(contraction, arrays) if each in result]
    elif order == "F" or (order == "A" and all(array.flags.f_contiguous for array in arrays)):
        axes = list(range(len(result)))
    else:
        axes = list(reversed(range(len(result))))
    return _core.empty(tuple(contraction.extents[label] for label in result), dtype, axes)
