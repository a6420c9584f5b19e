"""Measures one contraction and prints the result as JSON. run.py starts this for each problem."""

import argparse
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

import threadpoolctl
from command import Command, add_options, commands
from peers import describe_blas, let_threads_sleep, time_einsums, time_gemm
from problem import read_problem


def time_texc(command: Command, repeat: int) -> float:
    let_threads_sleep()
    return float(json.loads(command.run("bench", "--json", f"--repeat={repeat}"))["seconds"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--rounds", type=int, required=True)
    parser.add_argument("--repeat", type=int, required=True)
    parser.add_argument("--primes", action="store_true")
    add_options(parser, "auto")
    options = parser.parse_args()

    problem = read_problem(options.file)
    if options.primes:
        problem = problem.with_prime_extents()
    threadpoolctl.threadpool_limits(options.threads)
    seconds = time_einsums(problem, options.dtype, options.threads, options.repeat)
    # GEMM and texc are close, so they take turns: a shared machine's speed drifts.
    timers: dict[str, Callable[[int], float]] = {"gemm": partial(time_gemm, problem, options.dtype)}
    for command in commands(options.file, problem, options):
        timers[command.strategy] = partial(time_texc, command)
    turns = [
        {name: timer(options.repeat) for name, timer in timers.items()}
        for _ in range(options.rounds)
    ]
    seconds |= {name: min(turn[name] for turn in turns) for name in timers}
    scalar_bytes = 8 if options.dtype == "f64" else 4
    result = {
        "name": options.file.stem,
        "intensity": problem.flops() / (scalar_bytes * problem.elements()),
        "rates": {name: problem.flops() / time / 1e9 for name, time in seconds.items()},
        "blas": describe_blas(),
    }
    print(json.dumps(result))


if __name__ == "__main__":
    main()
