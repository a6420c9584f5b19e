"""Contractions of two tensors, read from TCCG's files."""

import itertools
import math
import re
from dataclasses import dataclass, replace
from pathlib import Path

from catalogue import write_catalogue

TENSOR = r"(\w+)\s*\[([^\]]*)\]"
STATEMENT = re.compile(rf"{TENSOR}\s*=\s*{TENSOR}\s*\*\s*{TENSOR}")
SIZE = re.compile(r"(\w+)\s*=\s*(\d+)")


def is_prime(number: int) -> bool:
    return number > 1 and all(number % d for d in range(2, math.isqrt(number) + 1))


@dataclass(frozen=True)
class Problem:
    """c = a * b. Each tensor is a list of indices, of which the first runs fastest."""

    c: list[str]
    a: list[str]
    b: list[str]
    extents: dict[str, int]
    names: list[str]
    """Those of c, a and b in the file."""

    def shape(self, indices: list[str]) -> list[int]:
        return [self.extents[index] for index in indices]

    def elements(self) -> int:
        return sum(math.prod(self.shape(tensor)) for tensor in (self.a, self.b, self.c))

    def flops(self) -> int:
        return 2 * math.prod(self.extents.values())

    def matrix_sizes(self) -> tuple[int, int, int, int]:
        """The batch count, m, n and k of the matrix products that do the same work."""
        a, b, c = set(self.a), set(self.b), set(self.c)
        batch, m, n, k = (
            math.prod(self.extents[index] for index in group)
            for group in (a & b & c, c - b, (b & c) - a, (a | b) - c)
        )
        return batch, m, n, k

    def letters(self, indices: list[str]) -> str:
        return "".join(chr(ord("a") + sorted(self.extents).index(index)) for index in indices)

    def subscripts(self) -> str:
        return "{},{}->{}".format(*map(self.letters, (self.a, self.b, self.c)))

    def with_small_prime_extents(self) -> "Problem":
        """A different prime for each index; the fewer the indices, the larger they are."""
        primes = filter(is_prime, itertools.count(max(2, 23 - 4 * len(self.extents))))
        return replace(self, extents=dict(zip(reversed(self.extents), primes, strict=False)))

    def with_prime_extents(self) -> "Problem":
        """Moves the extents to the nearest primes, alternately below and above."""
        extents = {}
        for position, (index, extent) in enumerate(sorted(self.extents.items())):
            step = 1 if position % 2 or extent < 2 else -1
            while not is_prime(extent):
                extent += step
            extents[index] = extent
        return replace(self, extents=extents)


def read_problem(path: Path) -> Problem:
    tensors: list[list[str]] = []
    names: list[str] = []
    sizes: dict[str, int] = {}
    for number, line in enumerate(path.read_text(errors="replace").splitlines(), 1):
        text = line.partition("#")[0].strip()
        if size := SIZE.fullmatch(text):
            sizes[size[1]] = int(size[2])
        elif not tensors and (statement := STATEMENT.fullmatch(text)):
            names = list(statement.groups()[::2])
            tensors = [re.findall(r"\w+", indices) for indices in statement.groups()[1::2]]
        elif text:
            raise SystemExit(f"{path}:{number}: expected a size, or one C[..] = A[..] * B[..]")
    if not tensors:
        raise SystemExit(f"{path}: there is no contraction")
    indices = sorted({index for tensor in tensors for index in tensor})
    if missing := [index for index in indices if not sizes.get(index)]:
        raise SystemExit(f"{path}: the index {missing[0]} has no positive size")
    c, a, b = tensors
    return Problem(c, a, b, {index: sizes[index] for index in indices}, names)


def find_problems(entries: list[Path], build: Path) -> list[Path]:
    """The files named and the .tccg files in the folders named, or else the catalogue."""
    if not entries:
        return write_catalogue(build / "benchmarks" / "contractions" / "problems")
    paths = [
        path
        for entry in entries
        for path in (sorted(entry.glob("*.tccg")) if entry.is_dir() else [entry])
    ]
    if not paths or not all(path.is_file() for path in paths):
        raise SystemExit("expected .tccg files, or folders that have some")
    for path in paths:
        read_problem(path)
    return paths
