"""Random calls of einsum. Several spell one contraction, and so can share its build."""

import string
from collections import Counter
from dataclasses import dataclass

import numpy as np


@dataclass
class Structure:
    """Labels are numbers. The first `broadcast` are those of the ellipsis."""

    terms: list
    result: list
    broadcast: int
    # For each operand: the axes of extent 1, and the order of its axes in memory.
    ones: list
    orders: list
    dtype: type
    result_order: str


def draw_structure(rng):
    broadcast = rng.integers(1, 3) if rng.random() < 0.35 else 0
    named = list(range(broadcast, broadcast + rng.integers(1, 6)))
    terms = []
    for _ in range(rng.choice([1, 2, 2, 2, 3, 3, 4, 5])):
        repeats = rng.random() < 0.25
        own = list(rng.choice(named, rng.integers(0, min(len(named), 4) + 1), replace=repeats))
        at = rng.integers(len(own) + 1)
        terms.append([*own[:at], *range(rng.integers(broadcast + 1), broadcast), *own[at:]])
    counts = Counter(label for term in terms for label in term)
    ellipsis = sorted(label for label in counts if label < broadcast)
    others = sorted(counts.keys() - set(ellipsis))
    if rng.random() < 0.4:
        result = ellipsis + [label for label in others if counts[label] == 1]
    else:
        kept = [label for label in rng.permutation(others) if rng.random() < 0.5]
        at = rng.integers(len(kept) + 1)
        result = [*kept[:at], *ellipsis, *kept[at:]]
    ones = [{label for label in term if rng.random() < 0.12} for term in terms]
    orders = [rng.permutation(len(term)) for term in terms]
    dtype = np.float32 if rng.random() < 0.25 else np.float64
    return Structure(terms, result, broadcast, ones, orders, dtype, rng.choice(["C", "F"]))


def draw_array(rng, shape, order, dtype, forms):
    shape = [shape[axis] for axis in order]
    kind = rng.choice(["plain", "gaps", "reversed", "offset", "integers"], p=[0.6] + [0.1] * 4)
    forms.add(kind)
    step = {"gaps": 2, "reversed": -1}.get(kind, 1)
    array = rng.standard_normal([extent * abs(step) for extent in shape])
    array = np.asarray(array + 1000 * (kind == "offset"), dtype)
    if kind == "integers":
        array = np.asarray(4 * array, np.int8)
    return array[(slice(None, None, step),) * len(shape) + (...,)].transpose(np.argsort(order))


def spell(labels, structure, names):
    """A list of names, with one Ellipsis for all its dimensions."""
    spelt = [... if label < structure.broadcast else names[label] for label in labels]
    return [name for at, name in enumerate(spelt) if name is not ... or ... not in spelt[:at]]


def draw_call(rng, structure):
    """The arguments, the keywords, and the names of the forms that they show."""
    forms, terms = set(), structure.terms
    extents = rng.integers(2, 7, 8)
    if rng.random() < 0.02:
        extents[rng.integers(4)] = 0
    arrays = []
    for term, ones, order in zip(terms, structure.ones, structure.orders, strict=True):
        shape = [1 if label in ones else extents[label] for label in term]
        arrays.append(draw_array(rng, shape, order, structure.dtype, forms))

    # Names ascend with the labels, as an implicit result needs.
    names = sorted(rng.choice(52, 8, replace=False).tolist())
    lists = [spell(labels, structure, names) for labels in [*terms, structure.result]]
    counts = Counter(name for labels in lists[:-1] for name in labels)
    implied = [...] * (... in counts) + [name for name in names if counts[name] == 1]
    if lists[-1] == implied and rng.random() < 0.7:
        lists.pop()
        forms.add("implicit")
    if rng.random() < 0.3:
        forms.add("interleaved")
        pairs = zip(arrays, lists, strict=False)
        arguments = [item for pair in pairs for item in pair] + lists[len(arrays) :]
    else:
        letters = dict(enumerate(string.ascii_uppercase + string.ascii_lowercase)) | {...: "..."}
        texts = ["".join(letters[name] for name in labels) for labels in lists]
        left = rng.choice([",", ", "]).join(texts[: len(arrays)])
        arguments = ["->".join([left, *texts[len(arrays) :]]), *arrays]

    keywords = {"order": structure.result_order} if rng.random() < 0.7 else {}
    if rng.random() < 0.2:
        dtype = structure.dtype if rng.random() < 0.7 else rng.choice([np.float32, np.float64])
        keywords |= {"dtype": dtype, "casting": "same_kind"}
    if rng.random() < 0.25:
        shape = np.shape(np.einsum(*arguments))
        dtype = keywords.get("dtype", structure.dtype)
        out = np.full((*shape, 2) if rng.random() < 0.3 else (*shape, 1), np.nan, dtype, "C")
        keywords["out"] = out[..., 0]
    forms |= keywords.keys()
    forms |= {"ellipsis"} if ... in counts else set()
    forms |= {"broadcast"} if any(structure.ones) else set()
    forms |= {"repeated"} if any(len(set(term)) < len(term) for term in terms) else set()
    return arguments, keywords, forms
