"""The generated matrices. Each is square, of about the order asked for."""

from collections.abc import Callable
from functools import partial, reduce

import numpy as np
from scipy.sparse import coo_array, csr_array, diags_array, eye_array, kron, kronsum


def with_random_values(pattern: csr_array) -> csr_array:
    pattern.eliminate_zeros()
    pattern.sum_duplicates()
    values = np.random.default_rng(0).random(pattern.nnz) + 0.5
    indices, offsets = pattern.indices.astype(np.int32), pattern.indptr.astype(np.int32)
    return csr_array((values, indices, offsets), shape=pattern.shape)


def from_edges(size: int, rows: np.ndarray, columns: np.ndarray) -> csr_array:
    pattern = coo_array((np.ones(len(rows)), (rows, columns)), shape=(size, size))
    return with_random_values(pattern.tocsr())


def banded(size: int, diagonals: int = 11) -> csr_array:
    offsets = np.arange(diagonals) - diagonals // 2
    return with_random_values(
        diags_array(np.ones(diagonals), offsets=offsets, shape=(size, size)).tocsr()
    )


def stencil5(size: int) -> csr_array:
    line = banded(round(size ** (1 / 2)), 3)
    return with_random_values(kronsum(line, line, format="csr"))


def stencil27(size: int) -> csr_array:
    line = banded(round(size ** (1 / 3)), 3)
    return with_random_values(reduce(lambda a, b: kron(a, b, format="csr"), [line] * 3))


def mesh(size: int) -> csr_array:
    """As from finite elements: an irregular mesh in space, with three unknowns at each node."""
    edges = stencil27(size // 3).tocoo()
    kept = (edges.row < edges.col) & (np.random.default_rng(1).random(edges.nnz) < 0.55)
    upper = from_edges(edges.shape[0], edges.row[kept], edges.col[kept])
    nodes = upper + upper.T + eye_array(edges.shape[0])
    return with_random_values(kron(nodes, np.ones((3, 3)), format="csr"))


def irregular(size: int, per_row: int) -> csr_array:
    """Rows of random lengths, with entries at random places near the diagonal."""
    rng = np.random.default_rng(0)
    rows = np.concatenate([np.arange(size), rng.integers(size, size=(per_row - 1) * size)])
    return from_edges(size, rows, (rows + rng.integers(-300, 300, len(rows))) % size)


def power_law(size: int, mean_degree: float = 5.5) -> csr_array:
    """A directed Chung-Lu graph whose degrees have a tail of exponent 2.25.

    A node's in-degree is independent of its out-degree, or the square would not fit in memory.
    """
    rng = np.random.default_rng(0)
    count = int(size * mean_degree)
    rows, columns = (
        rng.permutation(size)[(size * rng.random(count) ** 5).astype(np.int32)] for _ in range(2)
    )
    return from_edges(size, rows, columns)


KINDS: dict[str, tuple[Callable[[int], csr_array], float]] = {
    "short rows": (partial(irregular, per_row=3), 3),
    "long rows": (partial(irregular, per_row=30), 30),
    "5-point": (stencil5, 5),
    "banded": (banded, 11),
    "27-point": (stencil27, 27),
    "mesh": (mesh, 45),
    "power law": (power_law, 5.5),
}
"""How to make each kind, and about how many entries it has in a row."""


def generate(kind: str, entries: int) -> csr_array:
    make, per_row = KINDS[kind]
    return make(round(entries / per_row))
