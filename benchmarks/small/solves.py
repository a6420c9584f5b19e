"""Times a batch of small positive definite solves, beside NumPy and JAX."""

import argparse
import ctypes
import os
import shlex
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import jax
import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parents[2]
Array = NDArray[np.float64]

# The arrays are NumPy's: row-major, with the batch first.
PROGRAM = """n = {order}
N ~ {count}
Tensor A(N, n, n) <RowMajor{definite}>
Matrix y(N, n) <RowMajor>
Matrix x(N, n) <RowMajor>
x[b,:] = y[b,:]*inv(A[b,:,:]')
"""


def build(order: int, is_declared: bool, folder: Path, options: argparse.Namespace) -> ctypes.CDLL:
    source = folder / f"solve{order}{'d' if is_declared else ''}" / "solve.texc"
    source.parent.mkdir()
    definite = ", SPD" if is_declared else ""
    source.write_text(PROGRAM.format(order=order, count=options.count, definite=definite))
    code, library = source.with_suffix(".cpp"), source.with_suffix(".so")
    subprocess.run([options.build / "bin" / "texc", source, "--extern-c", "-o", code], check=True)
    runtime = options.build / "lib"
    flags = [
        "-std=c++20",
        "-O3",
        "-fno-math-errno",
        *shlex.split(options.flags),
        "-fPIC",
        "-shared",
    ]
    flags += [f"-I{options.build / 'include'}", f"-L{runtime}", f"-Wl,-rpath,{runtime}"]
    subprocess.run([options.cxx, code, *flags, "-ltexc_runtime", "-o", library], check=True)
    return ctypes.CDLL(str(library))


def with_texc(library: ctypes.CDLL, a: Array, y: Array) -> Callable[[], Array]:
    x = np.empty_like(y)

    def call() -> Array:
        pointers = (ctypes.c_void_p(array.ctypes.data) for array in (a, y, x))
        if library.solve_c(ctypes.c_int64(len(y)), *pointers) != 0:
            raise RuntimeError("texc's function has failed")
        return x

    return call


def with_jax(a: Array, y: Array) -> list[Callable[[], Array]]:
    """By LU and by Cholesky."""

    def by_cholesky(s: jax.Array, b: jax.Array) -> jax.Array:
        return jax.numpy.asarray(jax.scipy.linalg.cho_solve(jax.scipy.linalg.cho_factor(s), b))

    matrices, vectors = jax.device_put(a), jax.device_put(y)

    def bind(solve: Callable[[jax.Array, jax.Array], jax.Array]) -> Callable[[], Array]:
        batched = jax.jit(jax.vmap(solve))
        return lambda: np.asarray(batched(matrices, vectors).block_until_ready())

    return [bind(jax.numpy.linalg.solve), bind(by_cholesky)]


def measure(call: Callable[[], Array], expected: Array, repeat: int) -> float:
    np.testing.assert_allclose(call(), expected, rtol=1e-9, atol=1e-12)
    times = []
    for _ in range(repeat):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    # The threads of one side must have stopped spinning when the next starts.
    time.sleep(0.25)
    return 1e3 * min(times)


def compare(order: int, folder: Path, options: argparse.Namespace) -> list[float]:
    """The milliseconds of texc with and without the declaration, of NumPy and of JAX."""
    rng = np.random.default_rng(order)
    roots = rng.standard_normal((options.count, order, order))
    a = roots @ roots.transpose(0, 2, 1) + np.eye(order)
    y = rng.standard_normal((options.count, order))

    def with_numpy() -> Array:
        return np.asarray(np.linalg.solve(a, y[..., None])[..., 0], dtype=np.float64)

    expected = with_numpy()
    libraries = [build(order, is_declared, folder, options) for is_declared in (True, False)]
    calls = [*(with_texc(library, a, y) for library in libraries), with_numpy]
    times = [measure(call, expected, options.repeat) for call in calls]
    return [*times, min(measure(call, expected, options.repeat) for call in with_jax(a, y))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--cxx", default=os.environ.get("CXX", "clang++-22"))
    parser.add_argument("--flags", default="-march=native")
    parser.add_argument("--orders", nargs="+", type=int, default=[3, 4, 6, 8, 12, 16])
    parser.add_argument("--count", type=int, default=100_000)
    parser.add_argument("--repeat", type=int, default=5)
    options = parser.parse_args()
    jax.config.update("jax_enable_x64", True)
    print("| order | NumPy, ms | JAX, ms | texc, ms | speed-up | without `SPD`, ms | speed-up |")
    print("|" + " ---: |" * 7)
    gains = []
    with tempfile.TemporaryDirectory() as folder:
        for order in options.orders:
            declared, plain, *peers = compare(order, Path(folder), options)
            gains.append(min(peers) / declared)
            cells = [*peers, declared, gains[-1], plain, min(peers) / plain]
            print(f"| {order} | " + " | ".join(f"{cell:.3g}" for cell in cells) + " |", flush=True)
    mean = statistics.geometric_mean(gains)
    print(f"\n{mean:.1f} in the geometric mean, and {min(gains):.1f} at worst.")


if __name__ == "__main__":
    main()
