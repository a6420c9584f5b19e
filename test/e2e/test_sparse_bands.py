"""Banded and diagonal matrices in expressions that band storage cannot hold."""

import numpy as np
import pytest
import scipy.io
from formulas import Formulas, case
from numpy.testing import assert_allclose
from scipy import sparse
from scipy.linalg import solveh_banded
from test_llvm import check
from test_narrow_slices import band_storage

DECLARATIONS = """Matrix D(n, n) <Diagonal>; Matrix B(n, n) <Banded(2, 1)>
    Matrix T(n, n) <Tridiagonal, SPD>; ColumnVector x(n); Matrix C(3, n); ColumnVector g(3)"""

# None of these needs a dense matrix of order n.
THIN = {
    "B[2:n-1,:]*x": "B[1:-1] @ x",
    "(eye(n)[2:n,:] - eye(n)[1:n-1,:])*x": "np.diff(x)",
    "(D*B')[:,3:n]'*x": "(D @ B.T)[:, 2:].T @ x",
    "inv(D + B[2:n,:]'*B[2:n,:])*x": "solve(D + B[1:].T @ B[1:], x)",
    "logdet(T + B[2:n,:]'*B[2:n,:])": "np.linalg.slogdet(T + B[1:].T @ B[1:])[1]",
    "inv(tril(T*T))*(x - triu(T*T, 1)*x)": "solve(np.tril(T @ T), x - np.triu(T @ T, 1) @ x)",
    "abs(B - 3*T)*x + (B .* T)*x + B.^2*x": "(abs(B - 3*T) + B*T + B**2) @ x",
    "norm(B, 1) + norm(B, inf)": "np.linalg.norm(B, 1) + np.linalg.norm(B, np.inf)",
    "inv([B, C'; C, 0])*[x; g]": "solve(np.block([[B, C.T], [C, 0*I[:3, :3]]]), np.r_[x, g])",
    "inv([T, C'; C, 0])*[x; g]": "solve(np.block([[T, C.T], [C, 0*I[:3, :3]]]), np.r_[x, g])",
    "inv([T, I; -I, B])*[x; x]": "solve(np.block([[T, I], [-I, B]]), np.r_[x, x])",
}
# These do, and must get one without asking.
FULL = {
    "B[2:n,:]": "B[1:]",
    "exp(B[2:n,:])*x": "np.exp(B[1:]) @ x",
    "(B[2:n,:] + 1)*x": "(B[1:] + 1) @ x",
    "max(tril(B*T))": "np.tril(B @ T).max()",
    "pinv(B[:,3:n])*x": "np.linalg.pinv(B[:, 2:]) @ x",
    "chol(D + B[2:n,:]'*B[2:n,:])*x": "np.linalg.cholesky(D + B[1:].T @ B[1:]) @ x",
    "abs(B)[2,:] + cos(abs(B)[:,1]')": "abs(B)[1] + np.cos(abs(B)[:, 0])",
    "abs(B); repeat 2 { $ = $ + D }": "abs(B) + 2*D",
    "[T, C'; C, 0]": "np.block([[T, C.T], [C, 0*I[:3, :3]]])",
    "abs(B); $[2,:] = x'": "np.vstack([abs(B)[0], x, abs(B)[2:]])",
}


def make(rng, formulas, n=520):
    d, x, g, C = rng.uniform(1, 2, n), *(rng.standard_normal(shape) for shape in (n, 3, (3, n)))
    B = np.triu(np.tril(rng.uniform(-1, 2, (n, n)), 1), -2) + 6 * np.eye(n)
    T = np.triu(np.tril(B + B.T, 1), -1)
    values = {
        "D": d,
        "B": band_storage(B, 2, 1),
        "T": band_storage(T, 1, 1),
        "x": x,
        "C": C,
        "g": g,
    }
    names = {**values, "D": np.diag(d), "B": B, "T": T, "I": np.eye(n)}
    names |= {"np": np, "solve": np.linalg.solve}
    cases = [
        case(f"$ = {formula}".replace("$", f"y{k}"), eval(expected, names))
        for k, (formula, expected) in enumerate(formulas.items())
    ]
    cases.append(case("all = trace(D + B + T) + g'*C*x", np.trace(B + T) + d.sum() + g @ C @ x))
    return Formulas({"n": n}, DECLARATIONS, values, cases)


@pytest.mark.parametrize("setting", ["fixed", "f32, run-time, row-major"])
@pytest.mark.parametrize("formulas", [THIN, FULL], ids=["thin", "full"])
def test_against_numpy(texc, rng, formulas, setting):
    make(rng, formulas).run(texc, setting)


def test_through_llvm(texc, rng):
    formulas = make(rng, dict(list(THIN.items())[:4]))
    check(texc, formulas.text(), formulas.values, formulas.expected())


@pytest.mark.parametrize("formula", THIN)
def test_no_square_matrix_is_formed(texc, formula):
    plan = texc.explain(f"n ~ 1000000; {DECLARATIONS}; y = {formula}")
    assert plan["workspace_bytes"] < 1e10


def test_hodrick_prescott_filter_of_a_long_series(texc, rng):
    program = """n ~ 1000; ColumnVector y(n); Scalar s <Positive>
        let D = eye(n)[1:n-2,:] - 2*eye(n)[2:n-1,:] + eye(n)[3:n,:]
        trend = inv(I + s*D'*D)*y"""
    n, s = 200_000, 1600.0
    y = 1e6 + rng.standard_normal(n).cumsum()
    D = sparse.diags([1.0, -2.0, 1.0], [0, 1, 2], shape=(n - 2, n))
    A = sparse.identity(n) + s * D.T @ D
    expected = solveh_banded([np.r_[A.diagonal(k), [0] * k] for k in range(3)], y, lower=True)
    assert_allclose(texc.run(program, {"y": y, "s": s})["trend"], expected, rtol=1e-11)


def test_a_kronecker_sum_of_bands(texc, rng):
    program = """n ~ 300; Matrix T(n, n) <Tridiagonal, SPD>; ColumnVector f(n*n)
        let K = kron(eye(n), T) + kron(T, eye(n))
        u = inv(K)*f; g = K*u; h = (K'*K)*u; e = u[i]*K[i,j]*u[j]"""
    T, U = sparse.diags([-1.0, 2, -1], [-1, 0, 1], shape=(400, 400)), rng.random((400, 400))
    values = {"T": band_storage(T.toarray(), 1, 1), "f": (T @ U + U @ T).ravel()}
    found, F = texc.run(program, values), T @ U + U @ T
    assert_allclose(found["u"], U.ravel(), atol=1e-10)
    assert_allclose(found["g"], F.ravel(), atol=1e-10)
    assert_allclose(found["h"], (T @ F + F @ T).ravel(), atol=1e-10)
    assert_allclose(found["e"], np.sum(U * F))


def test_beside_a_sparse_operand(texc, rng):
    """The sum is factored as a sparse matrix, and is a dense result all the same."""
    program = """n ~ 600; Matrix A(n, n) <Sparse>; Matrix T(n, n) <Tridiagonal>; ColumnVector x(n)
        y = inv(A + T)*x; z = inv([A, T; -2*T, A])*[x; x]"""
    A, x = sparse.random(600, 600, 0.005, random_state=1), rng.standard_normal(600)
    T = np.triu(np.tril(rng.uniform(-1, 1, (600, 600)), 1), -1) + 8 * np.eye(600)
    scipy.io.mmwrite(texc.folder / "A.mtx", A)
    found = texc.run(program + "; S = A + T", {"A": "A.mtx", "T": T, "x": x})
    A = A.toarray()
    assert_allclose(found["S"], A + T, atol=1e-15)
    assert_allclose(found["y"], np.linalg.solve(A + T, x), atol=1e-14)
    assert_allclose(np.block([[A, T], [-2 * T, A]]) @ found["z"], np.r_[x, x], atol=1e-13)
    assert texc.explain(program, "--size=n=1000000")["workspace_bytes"] < 1e10


def test_a_singular_matrix_is_named(texc):
    T = np.outer([1.0, 0, 1], np.ones(601))
    program = "n ~ 600; Matrix T(n, n) <Tridiagonal>; ColumnVector x(n); y = inv({})*x"
    values = {"T": T, "x": np.ones(601)}
    assert "abs(T) is singular" in texc.refuse(program.format("abs(T)"), values)
    blocks = program.replace("*x", "*[x; x]").format("[T, T; 2*T, T]")
    assert "the block matrix is singular" in texc.refuse(blocks, values)
