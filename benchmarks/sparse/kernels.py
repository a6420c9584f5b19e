#!/usr/bin/python3
"""Times SpMV, SpMM, SDDMM and SpGEMM beside SciPy, Eigen and GraphBLAS. Prints Markdown.

The matrices are those given, which must be square, and three generated ones.
OMP_NUM_THREADS sets the threads of all. Needs requirements.txt and Eigen.
"""

import argparse
import json
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import matrices
import numpy as np
import peers
import scipy.io
from scipy.sparse import csr_array

ROOT = Path(__file__).resolve().parents[2]
WIDTH = 32
DECLARATIONS = f"n ~ 100000\nk = {WIDTH}\nMatrix A(n, n) <CSR>\n"
DENSE = "Matrix {}(n, k) <RowMajor>\n"
# The program, and its dense inputs.
KERNELS = {
    "SpMV": ("ColumnVector x(n)\nR = A*x", "x"),
    "SpMM": (DENSE.format("V") + DENSE.format("R") + "R = A*V", "V"),
    "SDDMM": (DENSE.format("U") + DENSE.format("V") + "R = A .* (U*V')", "UV"),
    "SpGEMM": ("R = A*A", ""),
}
GENERATED = ["banded", "mesh", "power law"]


def fastest(run: Callable[[], object]) -> float:
    """After a pause, in which the threads of another OpenMP library stop spinning."""
    time.sleep(0.25)
    times: list[float] = []
    while len(times) < 2 or sum(times) < 0.5:
        start = time.perf_counter()
        run()
        times.append(time.perf_counter() - start)
    return min(times)


def make_operands(matrix: csr_array) -> peers.Operands:
    rng = np.random.default_rng(1)
    size = matrix.shape[0]
    return peers.Operands(matrix, rng.random(size), *rng.random((2, size, WIDTH)))


class Benchmark:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.work: Path = options.work
        self.work.mkdir(parents=True, exist_ok=True)
        self.native = peers.build_native(self.work)
        self.libraries: dict[str, Callable[[peers.Operands], peers.Methods]] = {
            "SciPy": peers.scipy_methods,
            "Eigen": lambda given: peers.eigen_methods(self.native, given),
            "GraphBLAS": peers.graphblas_methods,
        }

    def texc(self, command: str, kernel: str, matrix: Path, *arguments: str) -> bytes:
        program = self.work / f"{kernel.lower()}.texc"
        program.write_text(DECLARATIONS + KERNELS[kernel][0] + "\n")
        return subprocess.check_output(
            [self.options.texc, command, program, f"A={matrix}", *arguments]
        )

    def generate(self, kind: str, entries: int) -> Path:
        path = self.work / f"{kind.replace(' ', '-')}-{entries}.mtx"
        if not path.exists():
            scipy.io.mmwrite(self.work / "partial.mtx", matrices.generate(kind, entries))
            (self.work / "partial.mtx").rename(path)
        return path

    def check(self, path: Path) -> None:
        """Every library must give SciPy's results."""
        given = make_operands(csr_array(scipy.io.mmread(path)))
        methods = {name: make(given) for name, make in self.libraries.items()}
        for kernel in self.options.kernels:
            for name in KERNELS[kernel][1]:
                np.save(self.work / f"{name}.npy", getattr(given, name))
            bindings = [f"{name}={self.work / name}.npy" for name in KERNELS[kernel][1]]
            self.texc("run", kernel, path, *bindings, "-o", str(self.work))
            expected = methods["SciPy"][kernel][0].result()
            results: list[tuple[str, Any]] = [("texc", self.read_result(expected))]
            for name, library in methods.items():
                for method in library[kernel]:
                    method.run()
                    results.append((name, method.result()))
            for name, result in results:
                if not abs(result - expected).max() <= 1e-12 * abs(expected).max():
                    raise SystemExit(f"{path.name}: {kernel} in {name} differs from SciPy")

    def read_result(self, like: Any) -> Any:
        if isinstance(like, np.ndarray):
            return np.load(self.work / "R.npy")
        return csr_array(scipy.io.mmread(self.work / "R.mtx"))

    def measure(self, path: Path, matrix: csr_array) -> dict[str, list[float]]:
        """By kernel, the seconds of texc and then of each library."""
        times = {
            kernel: [json.loads(self.texc("bench", kernel, path, "--json"))["seconds"]]
            for kernel in self.options.kernels
        }
        given = make_operands(matrix)
        for make in self.libraries.values():
            methods = make(given)
            for kernel, row in times.items():
                row.append(min(fastest(method.run) for method in methods[kernel]))
        return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="*", help="Matrix Market files")
    parser.add_argument("--texc", type=Path, default=ROOT / "build" / "bin" / "texc")
    parser.add_argument("--work", type=Path, default=ROOT / "build" / "benchmarks" / "sparse")
    parser.add_argument("--kernels", nargs="+", choices=KERNELS, default=list(KERNELS))
    parser.add_argument("--generated", nargs="*", choices=matrices.KINDS, default=GENERATED)
    parser.add_argument("--entries", type=int, default=2_000_000, help="of a generated matrix")
    options = parser.parse_args()

    benchmark = Benchmark(options)
    for path in options.files + [benchmark.generate(kind, 30_000) for kind in options.generated]:
        benchmark.check(path)
    large = {kind: benchmark.generate(kind, options.entries) for kind in options.generated}

    print("| matrix | kernel | texc, ms | SciPy | Eigen | GraphBLAS | speed-up |")
    print("| --- | --- |" + " ---: |" * 5)
    speedups: dict[str, list[float]] = {kernel: [] for kernel in options.kernels}
    for name, path in ({path.stem: path for path in options.files} | large).items():
        for kernel, row in benchmark.measure(path, csr_array(scipy.io.mmread(path))).items():
            speedups[kernel].append(min(row[1:]) / row[0])
            cells = " | ".join(
                f"{1e3 * seconds:.{2 if seconds < 0.01 else 1 if seconds < 0.1 else 0}f}"
                for seconds in row
            )
            print(f"| {name} | {kernel} | {cells} | {speedups[kernel][-1]:.2f} |", flush=True)
    means = (f"{kernel} {geometric_mean(ratios):.2f}" for kernel, ratios in speedups.items())
    print("\nGeometric means over the fastest peer:", ", ".join(means))


if __name__ == "__main__":
    main()
