"""`exp` is the function that turns a zero into a one, which no structure may hide."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sparse_files import write_sparse

STRUCTURED = """Matrix A(9, 5)
Matrix L(9, 9) <LowerTriangular>
Matrix U(9, 9) <UpperTriangular, UnitDiagonal>
Matrix D(9, 9) <Diagonal>
Matrix W(9, 9) <Tridiagonal>
Matrix S(9, 9) <SPD>
Matrix R(5, 9) <RowMajor>
IdentityMatrix I(9, 9)
ZeroMatrix Z(9, 5)
ColumnVector x(9)
Tensor T(9, 5, 4)
Scalar s
"""

CASES = {
    " = exp(A - R')": lambda A, R, **_: np.exp(A - R.T),
    " = exp(L)*x": lambda L, x, **_: np.exp(L) @ x,
    " = exp(U') + L": lambda L, U, **_: np.exp(U.T) + L,
    " = exp(D)": lambda D, **_: np.exp(D),
    " = exp(-D*D)*A": lambda A, D, **_: np.exp(-D @ D) @ A,
    " = exp(W)*x": lambda W, x, **_: np.exp(W) @ x,
    " = exp(I) + exp(s*I)": lambda s, **_: np.exp(np.eye(9)) + np.exp(s * np.eye(9)),
    " = exp(Z) + exp(A - A)": lambda **_: np.full((9, 5), 2),
    " = exp(-S)*exp(diag(x))": lambda S, x, **_: np.exp(-S) @ np.exp(np.diag(x)),
    " = diag(exp(L)) .* exp(x)": lambda L, x, **_: np.exp(np.diag(L) + x),
    " = trace(exp(W)) + exp(0) + exp(-s)": lambda W, s, **_: np.exp(W).trace() + 1 + np.exp(-s),
    " = exp(T)": lambda T, **_: np.exp(T),
    "[i,j] = exp(-sum[k]((A[i,k] - A[j,k])^2)/2)": lambda A, **_: np.exp(
        -np.sum((A[:, None] - A) ** 2, axis=2) / 2
    ),
    "[i,j] = exp(A[i,j])/sum[k](exp(A[i,k]))": lambda A, **_: np.exp(A) / np.exp(A).sum(1)[:, None],
    "[k,i] = exp(T[i,j,k])*R[j,i]": lambda R, T, **_: np.einsum("ijk,ji->ki", np.exp(T), R),
    "[i] = exp(D[i,j])*x[j]": lambda D, x, **_: np.exp(D) @ x,
}
PROGRAM = STRUCTURED + "\n".join(f"r{i}{text}" for i, text in enumerate(CASES))


def test_structured_operands_in_both_notations(texc, rng):
    shapes = {"A": (9, 5), "R": (5, 9), "x": 9, "T": (9, 5, 4)} | dict.fromkeys("LUDWS", (9, 9))
    values = {name: rng.uniform(-1, 1, shape) for name, shape in shapes.items()} | {"s": 0.7}
    values["L"] = np.tril(values["L"])
    values["U"] = np.triu(values["U"], 1) + np.eye(9)
    values["D"] = np.diag(np.diag(values["D"]))
    values["W"] = np.triu(np.tril(values["W"], 1), -1)
    values["S"] = values["S"] @ values["S"].T + np.eye(9)
    outputs = texc.run(PROGRAM, values)
    for i, (text, evaluate) in enumerate(CASES.items()):
        assert_allclose(outputs[f"r{i}"], evaluate(**values), rtol=1e-12, atol=1e-14, err_msg=text)


@pytest.mark.parametrize("dtype", ["f32", "f64"])
def test_check_evaluates_it(texc, dtype):
    program = texc.write("Matrix A(9, 5)\nColumnVector x(5)\ny = exp(-abs(A/norm(A)))*x")
    assert "as written" in texc("check", program, f"--dtype={dtype}").stdout


SPARSE = "Matrix A(6, 4) <Sparse>\nMatrix B(6, 4)\nColumnVector x(4)\nColumnVector d(4)\n"


@pytest.mark.parametrize("statement", ["C = exp(A)", "y = exp(2*A)*x", "y[i] = exp(A[i,j])*x[j]"])
def test_a_sparse_operand_is_refused(texc, statement):
    error = texc(texc.write(SPARSE + statement), status=1).stderr
    assert "but exp does not keep its zeros; write dense(" in error


def test_beside_a_sparse_operand(texc, rng):
    A = rng.uniform(-1, 1, (6, 4)) * (rng.random((6, 4)) < 0.4)
    B, x, d = rng.uniform(-1, 1, (6, 4)), rng.uniform(-1, 1, 4), rng.uniform(-1, 1, 4)
    write_sparse(texc.folder / "A.tns", rng, A, A != 0)
    statements = "p = exp(dense(A))*x\nq = exp(A*x)\nr = (A .* exp(B))*x\nt = A*exp(diag(d))*x"
    outputs = texc.run(SPARSE + statements, {"A": "A.tns", "B": B, "x": x, "d": d})
    expected = [np.exp(A) @ x, np.exp(A @ x), (A * np.exp(B)) @ x, A @ np.exp(np.diag(d)) @ x]
    assert_allclose([outputs[name] for name in "pqrt"], expected, rtol=1e-12, atol=1e-14)
