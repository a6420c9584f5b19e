"""Times what texc is compared with, on column-major operands and into an existing output."""

import time
from collections.abc import Callable

import numpy as np
import threadpoolctl
from problem import Problem

try:
    import pytblis
except ImportError:
    pytblis = None


def let_threads_sleep() -> None:
    """The previous library's idle threads spin for a while."""
    time.sleep(0.15)


def fastest(call: Callable[[], object], repeat: int) -> float:
    """The shortest of `repeat` calls after a warm-up, as `texc bench` reports it."""
    let_threads_sleep()
    call()
    times = []
    for _ in range(repeat):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


def random_tensor(shape: list[int], dtype: str) -> np.ndarray:
    generator = np.random.default_rng(0)
    if dtype == "f32":
        return generator.random(shape[::-1], np.float32).T
    return generator.random(shape[::-1]).T


def time_gemm(problem: Problem, dtype: str, repeat: int) -> float:
    """The faster of C = A B and its transpose: a BLAS may much prefer one when m or n is small."""
    batch, m, n, k = problem.matrix_sizes()
    a, b, c = (random_tensor([batch * size], dtype) for size in (m * k, k * n, m * n))

    def product(left: np.ndarray, right: np.ndarray, rows: int, columns: int) -> float:
        x, y = left.reshape(batch, rows, k), right.reshape(batch, k, columns)
        return fastest(lambda: np.matmul(x, y, out=c.reshape(batch, rows, columns)), repeat)

    seconds = product(b, a, n, m)
    return seconds if 0.9 < m / n < 1.1 else min(seconds, product(a, b, m, n))


def time_einsums(problem: Problem, dtype: str, threads: int, repeat: int) -> dict[str, float]:
    tensors = (problem.a, problem.b, problem.c)
    a, b, c = (random_tensor(problem.shape(indices), dtype) for indices in tensors)
    names = [problem.letters(indices) for indices in tensors]
    subscripts = problem.subscripts()
    seconds = {"numpy": fastest(lambda: np.einsum(subscripts, a, b, optimize=True, out=c), repeat)}
    if pytblis:
        pytblis.set_num_threads(threads)
        seconds["tblis"] = fastest(lambda: pytblis.mult(a, b, c, *names), repeat)
    return seconds


def describe_blas() -> str:
    """Names NumPy's BLAS and the kernels that it chose, which should suit the processor."""
    return ", ".join(
        f"{library['internal_api']} {library['version']} ({library.get('architecture')} kernels)"
        for library in threadpoolctl.threadpool_info()
        if library["user_api"] == "blas"
    )
