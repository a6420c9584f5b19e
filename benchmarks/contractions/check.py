"""Compares `texc run` with numpy.einsum under each strategy, on random data."""

import argparse
import tempfile
from pathlib import Path

import numpy as np
from command import add_options, commands
from problem import Problem, find_problems, read_problem


def check(path: Path, problem: Problem, folder: Path, options: argparse.Namespace) -> bool:
    generator = np.random.default_rng(0)
    scalar = np.float64 if options.dtype == "f64" else np.float32
    output, *inputs = problem.names
    values = [
        generator.random(problem.shape(indices)[::-1], scalar).T - 0.5
        for indices in (problem.a, problem.b)
    ]
    for name, value in zip(inputs, values, strict=True):
        np.save(folder / f"{name}.npy", value)
    expected = np.asfortranarray(np.einsum(problem.subscripts(), *values, optimize=True))
    scale = np.abs(expected).max()

    errors = {}
    for command in commands(path, problem, options):
        command.run("run", *(f"{name}={folder / name}.npy" for name in inputs), "-o", str(folder))
        result = folder / f"{output}.npy"
        errors[command.strategy] = np.abs(np.load(result) - expected).max() / scale
        result.unlink()
    agrees = all(error < 500 * np.finfo(scalar).eps for error in errors.values())
    listing = ", ".join(f"{strategy} {error:.0e}" for strategy, error in errors.items())
    print(f"{path.stem}: {'agrees' if agrees else 'DIFFERS'} ({listing})", flush=True)
    return agrees


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", type=Path, nargs="*", help="folders, or .tccg files")
    parser.add_argument("--small", action="store_true", help="use small, unequal, prime extents")
    add_options(parser, "auto,gett,ttgt,log,loops")
    options = parser.parse_args()

    failures = 0
    for path in find_problems(options.problems, options.build):
        problem = read_problem(path)
        if options.small:
            problem = problem.with_small_prime_extents()
        with tempfile.TemporaryDirectory() as folder:
            failures += not check(path, problem, Path(folder), options)
    raise SystemExit(1 if failures else 0)


if __name__ == "__main__":
    main()
