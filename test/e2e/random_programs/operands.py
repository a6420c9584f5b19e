"""Random, well-conditioned operands that have given properties."""

import re

import numpy as np

ANY_SHAPE = [
    *[()] * 4,
    *[("FullRank",)] * 4,
    ("Diagonal",),
    ("Diagonal", "FullRank"),
    ("LowerTriangular",),
    ("UpperTriangular", "FullRank"),
    ("Banded(1, 2)",),
    ("Positive",),
]
SQUARE = [
    *[("SPD",)] * 3,
    ("SPSD",),
    ("Symmetric",),
    ("Symmetric", "FullRank"),
    ("Non-singular",),
    ("Diagonal", "SPD"),
    ("Diagonal", "Positive"),
    ("LowerTriangular", "Non-singular"),
    ("UpperTriangular",),
    ("LowerTriangular", "UnitDiagonal"),
    ("UpperTriangular", "UnitDiagonal"),
    ("Orthogonal",),
    ("Orthogonal", "Symmetric"),
    ("Permutation",),
    ("Tridiagonal",),
    ("Tridiagonal", "SPD"),
    ("Banded(2, 2)", "Symmetric"),
    ("Banded(2, 0)", "LowerTriangular"),
    ("Hessenberg",),
]
SPARSE_SQUARE = [("Symmetric",), ("LowerTriangular",), ("Diagonal",), ("Tridiagonal",)]
TALL = [("OrthogonalColumns",), ("ColumnPanel", "FullRank")]
WIDE = [("OrthogonalRows",), ("RowPanel", "FullRank")]


def bandwidths(properties):
    """The numbers of nonzero diagonals below and above the main one."""
    lower = upper = np.inf
    for name in properties:
        below, above = (
            {
                "Diagonal": (0, 0),
                "LowerTriangular": (np.inf, 0),
                "UpperTriangular": (0, np.inf),
                "Tridiagonal": (1, 1),
                "Hessenberg": (1, np.inf),
            }.get(name)
            or [int(n) for n in re.findall(r"\d+", name)]
            or (np.inf, np.inf)
        )
        lower, upper = min(lower, below), min(upper, above)
    return lower, upper


def is_symmetric(properties):
    return not {"Symmetric", "SPD", "SPSD"}.isdisjoint(properties)


def random_array(extents, properties, rng):
    has = set(properties)
    if 0 in extents:
        return np.zeros(extents)
    if "Positive" in has and "Diagonal" not in has:
        return rng.uniform(1, 2, extents) / np.sqrt(np.prod(extents))
    if len(extents) > 2:
        return rng.standard_normal(extents) / np.sqrt(np.prod(extents))
    return random_matrix(*extents, has, rng)


def random_matrix(rows, columns, has, rng):
    rank = min(rows, columns)
    if "Permutation" in has:
        return np.eye(rows)[rng.permutation(rows)]
    symmetric = is_symmetric(has)
    left = np.linalg.qr(rng.standard_normal((rows, rank)))[0]
    right = left if symmetric else np.linalg.qr(rng.standard_normal((columns, rank)))[0]
    spectrum = rng.uniform(0.7, 1.3, rank)
    if any(name.startswith("Orthogonal") for name in has):
        spectrum[:] = 1
    if not has & {"SPD", "SPSD", "Positive"}:
        spectrum *= rng.choice([-1, 1], rank)
    # What is not promised to have full rank sometimes lacks it.
    if has <= {"SPSD", "Symmetric"} and rank > 1 and rng.random() < 0.3:
        spectrum[0] = 0
    matrix = (left * spectrum) @ right.T
    if symmetric:
        matrix = (matrix + matrix.T) / 2
    lower, upper = bandwidths(has)
    if lower == upper == np.inf:
        return matrix
    offset = np.subtract.outer(np.arange(rows), np.arange(columns))
    matrix = np.where((offset <= lower) & (-offset <= upper), matrix / 4, 0)
    matrix[range(rank), range(rank)] = 1 if "UnitDiagonal" in has else spectrum
    return matrix


def thin_out(array, symmetric, rng):
    """`array` with most of its elements zero, or none, or all."""
    density = rng.choice([0, 0.05, 0.3, 0.3, 0.3, 0.6, 0.6, 1])
    kept = rng.random(array.shape) < density
    for mode, extent in enumerate(array.shape):
        if extent > 1 and rng.random() < 0.4:
            # Loops over a sparse operand never visit an empty slice.
            kept[(slice(None),) * mode + (rng.integers(extent),)] = False
    if symmetric:
        kept = np.tril(kept) | np.tril(kept).T
    return array * kept
