#!/usr/bin/python3
"""Times SpMV beside MKL, with and without its inspector, in one process. Prints Markdown.

The matrices are those given, which must be square, and each generated kind in three sizes.
OMP_NUM_THREADS sets the threads of both. Needs requirements.txt.
"""

import argparse
import ctypes
import os
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import matrices
import mkl_peer
import numpy as np
import scipy.io
from scipy.sparse import csr_array

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = "n ~ 100000\nMatrix A(n, n) <CSR>\nColumnVector x(n)\ny = A*x\n"
# For the second cache, the last one, and memory.
ENTRIES = [30_000, 500_000, 8_000_000]
AVX2 = {"TEXC_NO_AVX512": "1", "MKL_ENABLE_INSTRUCTIONS": "AVX2"}


def build(folder: Path, architecture: str) -> ctypes.CDLL:
    work = folder / "benchmarks" / "sparse"
    work.mkdir(parents=True, exist_ok=True)
    (work / "product.texc").write_text(PROGRAM)
    texc = folder / "bin" / "texc"
    subprocess.run([texc, "product.texc", "-o", "product.cpp"], cwd=work, check=True)
    command = [os.environ.get("CXX", "clang++-22"), "-std=c++20", "-O3", f"-march={architecture}"]
    command += ["-fPIC", "-shared", "-I.", f"-I{folder}/include", "product.cpp"]
    command += ["-x", "c++", str(Path(__file__).resolve().with_suffix(".hpp"))]
    command += [f"-L{folder}/lib", f"-Wl,-rpath,{folder}/lib", "-ltexc_runtime", "-o", "spmv.so"]
    subprocess.run(command, cwd=work, check=True)
    native = ctypes.CDLL(str(work / "spmv.so"), ctypes.RTLD_GLOBAL)
    native.makeMatrix.restype = ctypes.c_void_p
    native.timeTexc.restype = native.timeMkl.restype = ctypes.c_double
    return native


def measure(native: ctypes.CDLL, mkl: ctypes.CDLL, a: csr_array, rounds: int) -> list[float]:
    """The seconds of texc, of MKL, and of MKL after its inspector. They take turns."""
    size = a.shape[0]
    x, y = np.random.default_rng(1).random((2, size))
    expected = a @ x
    own = ctypes.c_void_p(native.makeMatrix(size, a.indptr.ctypes, a.indices.ctypes, a.data.ctypes))
    general = mkl_peer.Description(mkl_peer.GENERAL)
    time_mkl = partial(native.timeMkl, mkl.mkl_sparse_d_mv, mkl_peer.NON_TRANSPOSE)
    timers = [partial(native.timeTexc, own)]
    timers += [partial(time_mkl, mkl_peer.Matrix(mkl, a, flag), general) for flag in (False, True)]
    times = np.empty((rounds, len(timers)))
    for turn, way in np.ndindex(times.shape):
        y[:] = np.nan
        times[turn, way] = timers[way](x.ctypes, y.ctypes)
        np.testing.assert_allclose(y, expected, rtol=1e-12)
    native.freeMatrix(own)
    return list(times.min(axis=0))


def problems(options: argparse.Namespace) -> Iterator[tuple[str, csr_array]]:
    for path in options.files:
        yield path.stem, matrices.with_random_values(csr_array(scipy.io.mmread(path)))
    for kind in matrices.KINDS:
        for entries in options.entries:
            yield kind, matrices.generate(kind, entries)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="*", help="Matrix Market files")
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--entries", type=int, nargs="*", default=ENTRIES, help="of each kind")
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--avx2", action="store_true", help="hold both to AVX2")
    options = parser.parse_args()
    if options.avx2:
        os.environ.update(AVX2)
    native = build(options.build.resolve(), "x86-64-v3" if options.avx2 else "native")
    mkl = mkl_peer.load()

    print("| matrix | nonzeros | texc, µs | MKL | MKL, inspected | speed-up |")
    print("| --- |" + " ---: |" * 5)
    speedups = []
    for name, matrix in problems(options):
        times = measure(native, mkl, matrix, options.rounds)
        speedups.append(min(times[1:]) / times[0])
        cells = " | ".join(f"{1e6 * time:.{1 if time < 1e-4 else 0}f}" for time in times)
        print(f"| {name} | {matrix.nnz:,} | {cells} | {speedups[-1]:.2f} |", flush=True)
    print(f"| geometric mean | | | | | {geometric_mean(speedups):.2f} |\n\n{mkl_peer.describe()}")


if __name__ == "__main__":
    main()
