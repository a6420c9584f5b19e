"""Times texc and its peers on one problem, on the same operands, and compares their results."""

import ctypes
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import eigen_peer
import numpy as np
import numpy_peer
from operands import Array, random_operand
from problem import Problem, ProblemError

TOLERANCE = 1e-8


@dataclass(frozen=True)
class Setup:
    texc: Path
    options: list[str]
    eigen_library: Path


@dataclass(frozen=True)
class Measurement:
    name: str
    flops: float
    texc: float
    #: texc without its own kernels, so that it differs from the peers in its plan alone.
    texc_on_blas: float
    numpy: float
    eigen: float

    @property
    def speedups(self) -> tuple[float, float]:
        peer = min(self.numpy, self.eigen)
        return peer / self.texc, peer / self.texc_on_blas


def describe_blas() -> str:
    """The one OpenBLAS that NumPy and SciPy have loaded, which must be the system's."""
    lines = Path("/proc/self/maps").read_text().splitlines()
    paths = {line.split()[-1] for line in lines if "openblas" in line.rpartition("/")[2]}
    if len(paths) != 1 or "-packages" in min(paths):
        raise ProblemError("NumPy and SciPy must use the system's OpenBLAS: try /usr/bin/python3")
    describe = ctypes.CDLL(min(paths)).openblas_get_config
    describe.restype = ctypes.c_char_p
    return str(describe().decode())


def _fastest(run: Callable[[], list[Array]]) -> tuple[float, list[Array]]:
    """Repeats for half a second, and at least twice unless one call takes over three seconds."""
    times: list[float] = []
    while sum(times) < (3 if len(times) < 2 else 0.5):
        results: list[Array] = []  # Frees the last call's results, so that the memory is reused.
        start = time.perf_counter()
        results = run()
        times.append(time.perf_counter() - start)
    return min(times), results


def _texc(setup: Setup, *arguments: str | Path, blas_only: bool = False) -> str:
    environment = {name: value for name, value in os.environ.items() if name != "TEXC_BLAS_ONLY"}
    environment |= {"TEXC_BLAS_ONLY": "1"} if blas_only else {}
    command = [setup.texc, *arguments, *setup.options]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    # The operands are well conditioned, so a guard that falls back is a fault too.
    if done.returncode != 0 or "the safe plan ran" in done.stderr:
        raise ProblemError(done.stderr.strip())
    return done.stdout


def _bind(problem: Problem, inputs: list[Array], folder: Path) -> list[str]:
    bindings = []
    for operand, value in zip(problem.inputs, inputs, strict=True):
        if operand.kind == "Scalar":
            bindings.append(f"{operand.name}={value.item()!r}")
        elif operand.kind not in ("IdentityMatrix", "ZeroMatrix"):
            path = folder / f"{operand.name}.npy"
            np.save(path, value if operand.kind == "Matrix" else value.ravel())
            bindings.append(f"{operand.name}={path}")
    return bindings


def _compare(problem: Problem, peer: str, results: list[Array], folder: Path) -> None:
    final = {target: value for (target, _), value in zip(problem.assignments, results, strict=True)}
    for target, expected in final.items():
        actual = np.load(folder / f"{target.name}.npy").reshape(expected.shape)
        error = np.linalg.norm(actual - expected) / (np.linalg.norm(expected) or 1)
        if not error < TOLERANCE:
            raise ProblemError(f"texc and {peer} differ by {error:.1e} in {target.name}")


def measure(problem: Problem, setup: Setup) -> Measurement:
    rng = np.random.default_rng(0)
    inputs = [random_operand(operand, rng) for operand in problem.inputs]
    for value in inputs:
        value.flags.writeable = False
    with tempfile.TemporaryDirectory() as scratch:
        bindings = _bind(problem, inputs, Path(scratch))
        outputs = Path(scratch, "outputs")
        _texc(setup, "run", problem.path, *bindings, "-o", outputs)
        bench = ["bench", str(problem.path), *bindings, "--json"]
        report = json.loads(_texc(setup, *bench))
        on_blas = json.loads(_texc(setup, *bench, blas_only=True))
        numpy_seconds, results = _fastest(numpy_peer.prepare(problem, inputs))
        _compare(problem, "NumPy", results, outputs)
        del results
        eigen_seconds, results = _fastest(eigen_peer.prepare(setup.eigen_library, problem, inputs))
        _compare(problem, "Eigen", results, outputs)
    seconds = report["seconds"], on_blas["seconds"], numpy_seconds, eigen_seconds
    return Measurement(problem.path.stem, report["flops"], *seconds)
