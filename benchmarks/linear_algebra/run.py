#!/usr/bin/python3
"""Times texc beside NumPy/SciPy and Eigen on a folder of problems in Linnea's language.

All three get the same operands, BLAS, threads and memory allocator. The table is Markdown.
"""

import argparse
import multiprocessing
import os
import subprocess
import sys
from pathlib import Path
from statistics import geometric_mean

import eigen_peer
import numpy_peer
from measure import Measurement, Setup, describe_blas, measure
from problem import Problem, ProblemError, read_problem

BUILD = Path(__file__).resolve().parents[2] / "build"
PROBLEMS = Path(__file__).resolve().with_name("problems")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder",
        type=Path,
        nargs="?",
        default=PROBLEMS,
        help="holds *.la, and perhaps linnea_flops.tsv",
    )
    parser.add_argument("only", nargs="*", help="patterns of the names to run, such as 'kalman*'")
    parser.add_argument("--texc", type=Path, default=BUILD / "bin" / "texc")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--accuracy", choices=["fast", "stable"], default="fast")
    parser.add_argument("--show", action="store_true", help="print the peers' code and stop")
    return parser.parse_args()


def linnea_flops(folder: Path) -> dict[str, float]:
    table = folder / "linnea_flops.tsv"
    rows = [line.split("\t") for line in table.read_text().splitlines()] if table.exists() else []
    return {Path(row[0]).stem: float(row[1]) for row in rows if row[0].endswith(".la")}


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def run_all(problems: list[Problem], setup: Setup, reference: dict[str, float]) -> bool:
    """Prints the table, and returns whether every problem ran and agreed with the peers."""
    titles = ["NumPy, ms", "Eigen, ms", "texc, ms", "speed-up", "BLAS only, ms", "speed-up"]
    titles += ["GFLOP/s", *(["flops / Linnea's"] if reference else [])]
    print_row("problem", *titles)
    print_row("---", *["---:"] * len(titles))
    results: list[Measurement] = []
    ratios: list[float] = []
    for problem in problems:
        # A new process picks up the environment and starts with an empty heap.
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            try:
                result = pool.apply(measure, (problem, setup))
            except ProblemError as error:
                print(f"{problem.path}: error: {error}", file=sys.stderr)
                continue
        results.append(result)
        ratio = [""] if reference else []
        if reference.get(result.name) and result.flops:
            ratios.append(result.flops / reference[result.name])
            ratio = [f"{ratios[-1]:.2f}"]
        own, on_blas = result.speedups
        figures = [1e3 * result.numpy, 1e3 * result.eigen, 1e3 * result.texc, own]
        figures += [1e3 * result.texc_on_blas, on_blas]
        cells = (
            f"{figure:.{2 if figure < 10 else 1 if figure < 100 else 0}f}" for figure in figures
        )
        print_row(result.name, *cells, f"{result.flops / result.texc / 1e9:.0f}", *ratio)
    if results:
        own, on_blas = map(geometric_mean, zip(*(r.speedups for r in results), strict=True))
        ratio = [f"{geometric_mean(ratios):.2f}"] if ratios else []
        print_row("geometric mean", "", "", "", f"{own:.2f}", "", f"{on_blas:.2f}", "", *ratio)
    return len(results) == len(problems)


def main() -> int:
    arguments = parse_arguments()
    every = [read_problem(path) for path in sorted(arguments.folder.glob("*.la"))]
    patterns = [pattern.removesuffix(".la") + ".la" for pattern in arguments.only or ["*"]]
    problems = [problem for problem in every if any(map(problem.path.match, patterns))]
    if not problems:
        raise ProblemError(f"{arguments.folder} has no such problem")
    if arguments.show:
        for problem in problems:
            print(f"# {problem.path.name}\n{numpy_peer.source(problem)}\n")
            print(eigen_peer.source(problem))
        return 0

    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = str(arguments.threads)
    os.environ["LAPACKE_NANCHECK"] = "0"
    # texc keeps its temporaries, in huge pages. This gives the peers' temporaries the same.
    os.environ["GLIBC_TUNABLES"] = (
        "glibc.malloc.hugetlb=1:glibc.malloc.mmap_max=0:glibc.malloc.trim_threshold=0x400000000"
    )
    print(f"{describe_blas()}, {arguments.threads} threads\n", flush=True)
    options = [f"--threads={arguments.threads}", f"--accuracy={arguments.accuracy}"]
    setup = Setup(arguments.texc, options, eigen_peer.build(every, BUILD / "benchmarks"))
    return 0 if run_all(problems, setup, linnea_flops(arguments.folder)) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (ProblemError, OSError, subprocess.CalledProcessError) as failure:
        sys.exit(f"error: {failure}")
