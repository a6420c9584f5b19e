"""Times what calling from Python costs: first calls, new processes, and repeated calls.

It measures the package that Python imports.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable

import numpy as np
import scipy.sparse

import texc

# Each has a call, of which the time from before `import texc` to its end is taken.
FIRST_CALLS = {
    "ridge regression": """texc.compile("b = inv(X'*X + a*I)*X'*y")(X=X, y=y, a=0.1)""",
    "the same in LaTeX": r'texc.compile(r"b = (X^\top X + a I)^{-1} X^\top y")(X=X, y=y, a=0.1)',
    "a Kalman update": """texc.compile('''
        let K = P*X'*inv(X*P*X' + r*I)
        x = x + K*(y - X*x)
        P = (I - K*X)*P''', P="SPD", r="Positive")(P=np.eye(50), X=X, x=X[0], y=y, r=0.1)""",
    "a softmax": 'texc.compile("P[i,j] = exp(X[i,j] - logsumexp[k](X[i,k]))")(X=X)',
    "einsum, a batch of products": 'texc.einsum("bij,bjk->bik", T, T)',
    "einsum, five operands": 'texc.einsum("ijk,ai,bj,ck,a->bc", T, X, X, X, y)',
}
SCRIPT = """
import time
import numpy as np
X, y, T = map(np.random.default_rng(0).random, [(500, 50), 500, (50, 50, 50)])
start = time.perf_counter()
import texc
{}
print(time.perf_counter() - start)
"""


def time_process(call: str, cache: str) -> float:
    environment = {**os.environ, "XDG_CACHE_HOME": cache}
    command = [sys.executable, "-c", SCRIPT.format(call)]
    return float(subprocess.check_output(command, env=environment))


def report_first_calls() -> None:
    print("| call | first, s | in a new process, s |\n| --- | ---: | ---: |")
    for name, call in FIRST_CALLS.items():
        pairs = []
        for _ in range(3):
            with tempfile.TemporaryDirectory() as cache:
                pairs.append((time_process(call, cache), time_process(call, cache)))
        first, again = (statistics.median(pair[side] for pair in pairs) for side in (0, 1))
        print(f"| {name} | {first:.2f} | {again:.3f} |")


def time_call(call: Callable[[], object]) -> float:
    """In microseconds."""
    call()
    timer = timeit.Timer(call)
    count = timer.autorange()[0]
    return 1e6 * min(timer.repeat(3, count)) / count


def report_repeated_calls() -> None:
    """The small ones do next to no work, so their time is the cost of a call."""
    random = np.random.default_rng(0)
    x, z, out, a, b = map(random.random, [(3,), (3,), (3,), (3, 4), (4, 5)])
    strided = random.random(6)[::2]
    axpy = texc.compile("y = s*x + z")
    many = texc.compile("u = a + b + c + d\nv = e + f + g + h")
    large = scipy.sparse.random_array((200_000, 200_000), density=5e-5, format="csr", rng=random)
    prepared, v, spmv = texc.prepare(large), random.random(200_000), texc.compile("y = A*x")
    pairs: dict[str, tuple[Callable[[], object], Callable[[], object]]] = {
        "`s*x + z` of 3 elements": (lambda: axpy(s=2.0, x=x, z=z), lambda: 2.0 * x + z),
        "the same with `out=`": (lambda: axpy(s=2.0, x=x, z=z, out=out), lambda: 2.0 * x + z),
        "the same with an `x` that must be copied": (
            lambda: axpy(s=2.0, x=strided, z=z),
            lambda: 2.0 * strided + z,
        ),
        "eight inputs and two outputs": (
            lambda: many(a=x, b=z, c=x, d=z, e=x, f=z, g=x, h=z),
            lambda: (x + z + x + z, x + z + x + z),
        ),
        "`einsum` of 3 x 4 and 4 x 5": (
            lambda: texc.einsum("ij,jk", a, b),
            lambda: np.einsum("ij,jk", a, b),
        ),
        "SpMV with 2 million entries": (lambda: spmv(A=large, x=v), lambda: large @ v),
        "the same after `prepare`": (lambda: spmv(A=prepared, x=v), lambda: large @ v),
    }
    print("\n| repeated call | texc, us | NumPy or SciPy, us |\n| --- | ---: | ---: |")
    for name, calls in pairs.items():
        print(f"| {name} | {' | '.join(f'{time_call(call):.1f}' for call in calls)} |")


if __name__ == "__main__":
    report_first_calls()
    report_repeated_calls()
