"""Slices and triangles of matrices that are never formed."""

import numpy as np
import pytest
from formulas import SETTINGS, Formulas, case
from test_llvm import check


def band_storage(matrix, lower, upper):
    """The corners, which hold no element, are NaN."""
    order = len(matrix)
    bands = np.full((lower + upper + 1, order), np.nan)
    for i, j in zip(*np.nonzero(matrix), strict=True):
        bands[upper + i - j, j] = matrix[i, j]
    return bands


def structured(rng):
    n = 40
    d, x = rng.uniform(1, 2, n), rng.standard_normal(n)
    B = np.triu(np.tril(rng.uniform(1, 2, (n, n)), 1), -2) + 6 * np.eye(n)
    T = np.triu(np.tril(B + B.T, 1), -1)
    values = {"D": d, "B": band_storage(B, 2, 1), "T": band_storage(T, 1, 1), "x": x, "k": 7.0}
    names = {"np": np, "D": np.diag(d), "B": B, "T": T, "x": x, "I": np.eye(n)}
    formulas = {
        "a1 = D[3:9,3:9]*x[1:7]": "D[2:9, 2:9] @ x[:7]",
        "a2 = inv(D[2:n,2:n])*x[2:n]": "x[1:] / np.diag(D)[1:]",
        "a3 = D[2:6,4:11] + D[(k),(k)] + D[1,2]": "D[1:6, 3:11] + D[6, 6]",
        "a4 = D[:,(k)] + D[3,:]'": "D[:, 6] + D[2]",
        "a5 = (2*inv(D) + D*D)[1:2:9,1:2:9]": "(2*np.linalg.inv(D) + D @ D)[:9:2, :9:2]",
        "b1 = inv(B[2:n,2:n])*x[2:n]": "np.linalg.solve(B[1:, 1:], x[1:])",
        "b2 = B[2:5,1:6] + B'[3:6,2:7]": "B[1:5, :6] + B.T[2:6, 1:7]",
        "b3 = B[:,1] + B[end,:]' + B[(k),k+1]": "B[:, 0] + B[-1] + B[6, 7]",
        "b4 = B[1:2:9,1:2:9]": "B[:9:2, :9:2]",
        "b5 = B[4:5,4:5]*(B + 3*I)[1:2,1:2]": "B[3:5, 3:5] @ (B + 3*I)[:2, :2]",
        "b6 = (B*T)[2:4,1:5]": "(B @ T)[1:4, :5]",
        "b7 = B[2:n,1:n-1]*x[2:n]": "B[1:, :-1] @ x[1:]",
        "b8 = zeros(n); for t = 1:n { b8[t] = B[t,t]/D[t,t] }": "np.diag(B) / np.diag(D)",
        "c1 = eye(n)[:,(k)] + eye(n)[2:n,2:n][1,1]*x": "I[6] + x",
        "c2 = eye(n, 5)[2:4,2:5]": "I[1:4, 1:5]",
        "t1 = inv(tril(B))*(x - triu(B, 1)*x)": (
            "np.linalg.solve(np.tril(B), x - np.triu(B, 1) @ x)"
        ),
        "t2 = tril(B, -1) + 2*triu(B, -1) + tril(B, -3) + tril(B, 9)": (
            "np.tril(B, -1) + 2*np.triu(B, -1) + B"
        ),
        "t3 = (tril(D) + triu(D, 1) + tril(D, -1))*x": "D @ x",
        "t4 = inv(chol(T))*x + chol(T)'*x": (
            "np.linalg.solve(np.linalg.cholesky(T), x) + np.linalg.cholesky(T).T @ x"
        ),
        "t5 = chol(T)": "np.linalg.cholesky(T)",
    }
    return Formulas(
        {"n": n},
        """Matrix D(n, n) <Diagonal>; Matrix B(n, n) <Banded(2, 1)>
        Matrix T(n, n) <Tridiagonal, SPD>; ColumnVector x(n); Scalar k""",
        values,
        [case(statement, eval(formula, names)) for statement, formula in formulas.items()],
    )


def products(rng):
    shapes = {"A": (14, 9), "B": (9, 17), "C": (14, 17), "M": (14, 14), "x": 9}
    values = {name: rng.standard_normal(shape) for name, shape in shapes.items()}
    values["M"] += 8 * np.eye(14)
    return Formulas(
        {"m": 14, "p": 9, "n": 17},
        "Matrix A(m, p); Matrix B(p, n); Matrix C(m, n); Matrix M(m, m); ColumnVector x(p)",
        values,
        [
            case("a = (A*B)[2,3] + (A*x)[end]", "(A @ B)[1, 2] + (A @ x)[-1]"),
            case("b = (2*A*B - C)'[1:2:5,2:n-4]", "(2*A @ B - C).T[:5:2, 1:13]"),
            case("c = (A'*A)[2:4,2:4]", "(A.T @ A)[1:4, 1:4]"),
            case("d = inv(M)[:,2] + inv(M)[3,:]'", "np.linalg.inv(M)[:, 1] + np.linalg.inv(M)[2]"),
            case("e = (inv(M)*C)[1:2,2:n]", "np.linalg.solve(M, C)[:2, 1:]"),
            case("f = (inv(M)*A*x)[2:3]", "np.linalg.solve(M, A @ x)[1:3]"),
            case("g = (x'*B)[2:4]*(x*x')[1:3,1]", "(x @ B)[1:4] @ x[:3] * x[0]"),
            case("h = pinv(A)[1,1:3]", "np.linalg.pinv(A)[0, :3]"),
            case("q = (A*B)[3:2,:]'*(M*M)[5:4,1]", "np.zeros(17)"),
        ],
    )


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize("formulas", [structured, products])
def test_against_numpy(texc, rng, formulas, setting):
    formulas(rng).run(texc, setting)


def test_through_llvm(texc, rng):
    formulas = structured(rng)
    check(texc, formulas.text(), formulas.values, formulas.expected())


LARGE = """
    n ~ 20000; Matrix D(n, n) <Diagonal>; Matrix T(n, n) <Tridiagonal, SPD>; ColumnVector x(n)
    Matrix A(n, 30); Scalar k
"""


@pytest.mark.parametrize(
    "formula",
    [
        "D[2:n,2:n]*x[2:n]",
        "inv(T[2:n-1,2:n-1] + I)*x[2:n-1]",
        "(T + D)[:,(k)] + eye(n)[:,1]",
        "inv(tril(T))*triu(T, 1)*x + chol(T)*x",
        "inv(T)[:,1]",
        "(A*A')[1:3,:]",
    ],
)
def test_no_square_matrix_is_formed(texc, formula):
    assert texc.explain(f"{LARGE} y = {formula}")["workspace_bytes"] < 100 * 8 * 20000


@pytest.mark.parametrize("matrix", ["D", "T", "eye(n)", "(A*A')", "inv(T)"])
@pytest.mark.parametrize("place", ["[(k),1]", "[2,(k)]"])
def test_positions_are_still_checked(texc, matrix, place):
    program = f"{LARGE} y = {matrix}{place} + sum(x) + trace(D + T) + sum(A)"
    values = {"D": np.ones(5), "T": np.outer([1.0, 4, 1], np.ones(5)), "A": np.ones((5, 30))}
    message = texc.refuse(program, values | {"x": np.ones(5), "k": 6})
    assert "is out of range: it has the position 6" in message
