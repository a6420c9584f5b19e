#!/usr/bin/python3
"""Times texc on long programs and on a tenth of each, and prints a table in Markdown.

A time is the least of the runs, in seconds of processor time for the whole command, from the source
to the C++. The status is 1 if ten times the length takes over 15 times as long.
"""

import argparse
import random
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LARGEST_RATIO = 15

DENSE = """Matrix A(60, 60); Matrix B(60, 60); ColumnVector x(60); ColumnVector b(60)
Tensor T(60, 60, 60); Scalar s
"""
SPARSE = "Matrix S(600, 600) <Sparse>; ColumnVector x(600); ColumnVector b(600)\n"
RUN_TIME_SIZES = "m ~ 900; n ~ 60; Matrix X(m, n); ColumnVector y(m); ColumnVector w(n); Scalar s\n"
ORBITALS = "o = 10; v = 40; Index i, j, m, n in o; Index a, b, e, f in v\n"


def lines(template: str, before: str = DENSE, after: str = "") -> Callable[[int], str]:
    """Programs that repeat `template`, in which {0} is the number of the line."""
    return lambda count: before + "".join(f"{template.format(k)}\n" for k in range(count)) + after


def random_term(generator: random.Random) -> str:
    """An integral times amplitudes, with the free indices i, j, a and b of a doubles residual."""
    ranks = generator.choice([[1], [2], [1, 1], [1, 2], [2, 2], [1, 1, 1], [1, 1, 2], [1, 1, 1, 1]])
    total = sum(ranks)
    summed_holes = generator.randint(max(0, total - 2), min(2, total))
    integral, slots = [], []
    for summed, free in (("mn"[:summed_holes], "ij"), ("ef"[: total - summed_holes], "ab")):
        shuffled = generator.sample(free, 2)
        on_amplitudes = total - len(summed)
        slots.append(iter(generator.sample([*summed, *shuffled[:on_amplitudes]], total)))
        integral += [*summed, *shuffled[on_amplitudes:]]
    generator.shuffle(integral)
    block = "".join("o" if index in "ijmn" else "v" for index in integral)
    factors = [f"{generator.randint(1, 8) / 8}", f"{block}[{','.join(integral)}]"]
    for rank in ranks:
        factors.append(f"t{rank}[{','.join(i for space in slots for i in islice(space, rank))}]")
    return "*".join(factors)


def terms(count: int) -> Iterator[str]:
    generator = random.Random(0)
    return (random_term(generator) for _ in range(count))


def separate_terms(count: int) -> str:
    return ORBITALS + "".join(f"R{k}[i,j,a,b] = {term}\n" for k, term in enumerate(terms(count)))


def accumulated_terms(count: int) -> str:
    return ORBITALS + "".join(f"R[i,j,a,b] += {term}\n" for term in terms(count))


def one_sum(count: int) -> str:
    return f"{ORBITALS}R[i,j,a,b] = {' + '.join(terms(count))}\n"


# The program of each length, and the full length.
PROGRAMS: dict[str, tuple[Callable[[int], str], int]] = {
    "axpy": (lines("x = s*x + b"), 10_000),
    "products": (lines("x = A*x + b"), 10_000),
    "solves": (lines("x = inv(A)*x + b"), 10_000),
    "independent": (lines("ColumnVector x{0}(60); y{0} = A*x{0} + b"), 10_000),
    "indices": (lines("x[i] = A[i,j]*x[j] + b[i]"), 10_000),
    "tensors": (lines("T[i,j,k] = T[j,l,i]*A[l,k] + B[i,k]"), 10_000),
    "sparse": (lines("x = S*x + b", SPARSE), 10_000),
    "run-time-sizes": (lines("w = w - s*X'*(X*w - y)", RUN_TIME_SIZES), 10_000),
    "in-a-loop": (lines("x = A*x + b", DENSE + "repeat 3 {\n", "} until norm(x) < 1\n"), 10_000),
    "loops": (lines("repeat 3 {{ x = A*x + b }}"), 10_000),
    "separate-terms": (separate_terms, 5_000),
    "accumulated-terms": (accumulated_terms, 5_000),
    "one-sum": (one_sum, 500),
}


def measure(texc: Path, file: Path, text: str, runs: int) -> float:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    file.write_text(text)
    times = []
    for _ in range(runs):
        start = used()
        result = subprocess.run([texc, file, "--ignore-tuning"], capture_output=True, text=True)
        if result.returncode != 0:
            sys.exit(f"texc failed on {file.name}\n{result.stderr[:1000]}")
        times.append(used() - start)
    return min(times)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"among {', '.join(PROGRAMS)}")
    parser.add_argument("--texc", type=Path, default=ROOT / "build" / "bin" / "texc")
    parser.add_argument("--scale", type=float, default=1, help="multiplies every length")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leaves the programs there")
    options = parser.parse_args()
    if unknown := set(options.names) - set(PROGRAMS):
        parser.error(f"no program is called {', '.join(sorted(unknown))}")

    print("| program | length | a tenth, s | all, s | ratio |")
    print("| --- | ---: | ---: | ---: | ---: |")
    worst = 0.0
    with tempfile.TemporaryDirectory() as temporary:
        folder = options.keep or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        for name in options.names or PROGRAMS:
            write, full = PROGRAMS[name]
            length = round(full * options.scale)
            short, long = (
                measure(options.texc, folder / f"{name}-{count}.texc", write(count), options.runs)
                for count in (length // 10, length)
            )
            worst = max(worst, long / short)
            row = f"{name} | {length:,} | {short:.2f} | {long:.2f} | {long / short:.1f}"
            print(f"| {row} |", flush=True)
    return int(worst > LARGEST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
