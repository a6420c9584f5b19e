"""Times contractions called from Python beside `texc bench`, which calls them from C++.

It measures the package that Python imports, and the command of the build folder.
"""

import argparse
import json
import statistics
import subprocess
from collections.abc import Callable
from pathlib import Path

import numpy as np
from peers import fastest, let_threads_sleep
from problem import find_problems, read_problem

import texc

BUILD = Path(__file__).resolve().parents[2] / "build"
WAYS = ("compile, out=", "einsum, out=", "einsum")


def time_cpp(file: Path, repeat: int) -> float:
    let_threads_sleep()
    command = [BUILD / "bin" / "texc", "bench", file, "--json", f"--repeat={repeat}"]
    return float(json.loads(subprocess.check_output(list(map(str, command))))["seconds"])


def measure(file: Path, rounds: int, repeat: int) -> list[float]:
    """The speed of each way, as a multiple of that in C++. The sides take turns."""
    problem = read_problem(file)
    random = np.random.default_rng(0)
    c, a, b = (
        random.random(problem.shape(indices)[::-1]).T
        for indices in (problem.c, problem.a, problem.b)
    )
    function, subscripts = texc.compile(file), problem.subscripts()
    inputs = dict(zip(problem.names[1:], (a, b), strict=True))
    calls: list[Callable[[], object]] = [
        lambda: function(**inputs, out=c),
        lambda: texc.einsum(subscripts, a, b, out=c),
        lambda: texc.einsum(subscripts, a, b),
    ]
    turns = [
        [time_cpp(file, repeat), *(fastest(call, repeat) for call in calls)] for _ in range(rounds)
    ]
    cpp, *others = map(min, zip(*turns, strict=True))
    return [cpp / seconds for seconds in others]


def print_row(name: str, speeds: list[float]) -> None:
    print(f"| {name} | {' | '.join(f'{speed:.3f}' for speed in speeds)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", nargs="*", type=Path, help=".tccg files, or folders of them")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--repeat", type=int, default=3)
    options = parser.parse_args()
    print(f"| problem | {' | '.join(WAYS)} |\n| --- |{' ---: |' * len(WAYS)}")
    rows = []
    for file in find_problems(options.problems, BUILD):
        rows.append(measure(file, options.rounds, options.repeat))
        print_row(file.stem, rows[-1])
    print_row("geometric mean", list(map(statistics.geometric_mean, zip(*rows, strict=True))))


if __name__ == "__main__":
    main()
