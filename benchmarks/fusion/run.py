"""Times texc beside jax.jit on maps and reductions in f64, and compares their results.

JAX's arrays are row-major. texc is timed on column-major ones, its default, and on row-major ones.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import jax
import numpy as np
from numpy.typing import NDArray
from problems import SUITES, Problem

Arrays = dict[str, NDArray[np.float64]]
LAYOUTS = ("column", "row")
TOLERANCE = 1e-10


@dataclass(frozen=True)
class Measurement:
    seconds: float
    workspace_bytes: int


def time_peer(problem: Problem, inputs: Arrays, budget: float) -> tuple[float, Arrays]:
    """The fastest call after a warm-up, on inputs that are already on the device."""
    function = jax.jit(problem.peer)
    arguments = jax.block_until_ready([jax.device_put(value) for value in inputs.values()])
    expected = {name: np.array(value) for name, value in function(*arguments).items()}
    times: list[float] = []
    while len(times) < 3 or sum(times) < budget:
        start = time.perf_counter()
        results = jax.block_until_ready(function(*arguments))
        times.append(time.perf_counter() - start)
        del results
    return min(times), expected


def call(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode != 0:
        raise SystemExit(done.stderr)
    return done.stdout


def time_texc(texc: Path, folder: Path, layout: str, expected: Arrays) -> Measurement:
    program = [str(folder / "problem.texc"), f"--layout={layout}", "--ignore-tuning"]
    bindings = [f"{path.stem}={path}" for path in folder.glob("*.npy")]
    call(texc, "run", *program, *bindings, "-o", folder / "out")
    for name, value in expected.items():
        actual = np.load(folder / "out" / f"{name}.npy")
        error = np.linalg.norm(actual - value) / np.linalg.norm(value)
        if not error < TOLERANCE:
            raise SystemExit(f"texc and JAX differ by {error:.1e} in {name}")
    plan = json.loads(call(texc, "explain", *program, "--json"))
    timing = json.loads(call(texc, "bench", *program, *bindings, "--json"))
    return Measurement(timing["seconds"], plan["workspace_bytes"])


def measure(problem: Problem, texc: Path) -> tuple[float, list[Measurement]]:
    rng = np.random.default_rng(0)
    inputs = {name: rng.standard_normal(shape) for name, shape in problem.shapes.items()}
    peer, expected = time_peer(problem, inputs, budget=1)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "problem.texc").write_text(problem.program)
        for name, value in inputs.items():
            np.save(folder / f"{name}.npy", value)
        return peer, [time_texc(texc, folder, layout, expected) for layout in LAYOUTS]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    build = Path(__file__).resolve().parents[2] / "build"
    parser.add_argument("--build", type=Path, default=build, help="texc's build folder")
    parser.add_argument("--suite", choices=SUITES, default="main")
    parser.add_argument("words", nargs="*", help="run the problems whose names have one of these")
    options = parser.parse_args()
    jax.config.update("jax_enable_x64", True)

    print("| problem | jax.jit, ms | texc, ms | speedup | by rows, ms | speedup | workspace, MiB |")
    print("| --- |" + " ---: |" * 6)
    speedups = []
    for problem in SUITES[options.suite]:
        if options.words and not any(word in problem.name for word in options.words):
            continue
        peer, own = measure(problem, options.build / "bin" / "texc")
        speedups.append([peer / each.seconds for each in own])
        cells = [f"{each.seconds * 1e3:.2f} | {peer / each.seconds:.2f}" for each in own]
        workspace = max(each.workspace_bytes for each in own) / 2**20
        row = f"| {problem.name} | {peer * 1e3:.2f} | {' | '.join(cells)} | {workspace:.1f} |"
        print(row, flush=True)
    means = [f"{statistics.geometric_mean(each):.2f}" for each in zip(*speedups, strict=True)]
    print(f"| geometric mean | | | {' | | '.join(means)} | |")


if __name__ == "__main__":
    main()
