"""No recursion is as deep as a program is long. Each program would overflow a small stack."""

import resource
import subprocess

import numpy as np
import pytest
from numpy.testing import assert_allclose

LINES = 2500
STACK_BYTES = 3 << 19
DENSE = """Matrix A(6, 6); Matrix B(6, 6); ColumnVector x(6); ColumnVector b(6)
Tensor T(6, 6, 6); Scalar s; Scalar t\n"""
SPARSE = "Matrix S(6, 6) <Sparse>; ColumnVector x(6)\n"


def repeated(line, before="", after=""):
    return f"{DENSE}{before}\n" + f"{line}\n" * LINES + after


PROGRAMS = {
    "iteration": repeated("x = A*x + b"),
    "products": repeated("x = A*x"),
    "sums": repeated("A = (A + B)'", after="s = trace(A); x = diag(A)"),
    "solves": repeated("x = inv(A)*x + b"),
    "elements": repeated("x = max(abs(x).*b, b)"),
    "scalars": repeated("s = sqrt(s*t + 1)"),
    "indices": repeated("x[i] = A[i,j]*x[j] + b[i]"),
    "contractions": repeated("T = mode_product(T, A, 2)"),
    "tensor sums": repeated("T[i,j,k] = T[j,k,i] + A[i,k]"),
    "loop": repeated("x = A*x + b", "repeat 3 {", "} until norm(x) < 1"),
    "model": repeated("let M = 2*M' + B", "let M = B", "s = fit(A, M)"),
    "sparse sums": SPARSE + "let M = S\n" + "let M = M + S\n" * LINES + "y = M*x",
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_compiles_on_a_small_stack(texc, name):
    result = subprocess.run(
        [texc.path, texc.write(PROGRAMS[name])],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_STACK, (STACK_BYTES, STACK_BYTES)),
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert result.returncode == 0, result.stderr[-2000:]


def test_values_are_right_across_the_cuts(texc, rng):
    A, b = np.linalg.qr(rng.normal(size=(6, 6)))[0], rng.normal(size=6)
    values = {"A": A, "b": b, "x": b[::-1].copy(), "T": rng.normal(size=(6, 6, 6)), "s": 1.0}
    steps = "x = inv(A)*x + b\n" * 150 + "T = mode_product(T, A, 2)\n" * 300
    texc.environment["TEXC_CXXFLAGS"] = "-O0"
    results = texc.run(DENSE + steps + "s = 1 - 0.999*s\n" * 600, values)
    x, s = values["x"], 1.0
    for _ in range(150):
        x = A.T @ x + b
    for _ in range(600):
        s = 1 - 0.999 * s
    power = np.linalg.matrix_power(A, 300)
    assert_allclose(results["x"], x, atol=1e-10)
    assert_allclose(results["T"], np.einsum("aj,ijk->iak", power, values["T"]), atol=1e-10)
    assert_allclose(results["s"], s)


@pytest.mark.parametrize(("old", "lines"), [("T[i,j,k]", 301), ("T[j,k,i]", 99)])
def test_a_long_update_stays_in_place(texc, old, lines):
    """Rotations of the modes cancel in threes, but not across a cut."""
    plan = texc.explain(
        "Matrix A(6, 6); Tensor T(6, 6, 6)\n" + f"T[i,j,k] = {old} + A[i,k]\n" * lines
    )
    assert plan["workspace_bytes"] == 0
