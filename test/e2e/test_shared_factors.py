"""Inverses and determinants from the factors that a program asks for."""

import numpy as np
import pytest
from hard_data import Case, eye, graded, inv, logdet, spd

FACTORIZATIONS = {"cholesky", "eig", "lu", "pivoted_qr", "stacked_qr", "svd"}
N = 240
DECLARATIONS = f"""n = {N}
    Matrix S(n, n) <SPD>; Matrix H(n, n) <Symmetric>; Matrix A(n, n); Matrix X(400, n)
    ColumnVector b(n); ColumnVector c(400); Scalar a <Positive>
"""
EIGH, SVD, QR = "w, Z = eigh({})\n", "U, s, V = svd({})\n", "Q, R = qr({})\n"

GUARDED = {
    "eigh": (EIGH.format("S") + "Y = inv(S)*b", lambda S, b: inv(S) @ b),
    "eigh, later": ("Y = inv(H)*b\n" + EIGH.format("H"), lambda H, b: inv(H) @ b),
    "eigh, logdet": (EIGH.format("H") + "Y = logdet(H)", lambda H: logdet(H)),
    "eigh, det": (EIGH.format("H") + "Y = det(H)", None),
    "eigh, shifts": (
        EIGH.format("S") + "Y = b; for t = 1:3 { Y = inv(S + t*I)*Y }",
        lambda S, b: inv(S + 3 * eye(N, S)) @ inv(S + 2 * eye(N, S)) @ inv(S + eye(N, S)) @ b,
    ),
    "eigh of a product": (
        "Y = inv(X'*X)*b\n" + EIGH.format("X'*X"),
        lambda X, b: inv(X.T @ X) @ b,
    ),
    "qr": (QR.format("A") + "Y = inv(A)*b", lambda A, b: inv(A) @ b),
    "qr, transposed": (QR.format("A") + "Y = inv(A')*b", lambda A, b: inv(A.T) @ b),
    "qr, logdet": (QR.format("A") + "Y = logdet(A)", lambda A: logdet(A)),
    "qr, normal equations": (
        QR.format("X") + "Y = inv(X'*X)*X'*c",
        lambda X, c: inv(X.T @ X) @ X.T @ c,
    ),
    "svd": (SVD.format("A") + "Y = inv(A)*b", lambda A, b: inv(A) @ b),
    "svd, logdet": (SVD.format("A") + "Y = logdet(A)", lambda A: logdet(A)),
    "svd, ridge": (
        SVD.format("X") + "Y = inv(X'*X + a*I)*X'*c",
        lambda X, a, c: inv(X.T @ X + a * eye(N, X)) @ X.T @ c,
    ),
}


def make_case(rng, name, spread):
    """Rows and columns have units that differ by up to `spread`."""
    program, formula = GUARDED[name]
    units = rng.permutation(np.geomspace(spread**-0.5, spread**0.5, N))
    S = 2 * spd(rng, N, 4)
    vectors = np.linalg.qr(rng.standard_normal((N, N)))[0]
    H = (vectors * np.geomspace(0.5, 2, N) * np.sign(np.arange(N) - 6.5)) @ vectors.T
    values = {
        "S": S * np.outer(units, units),
        "H": (H + H.T) / 2 * np.outer(units, units),
        "A": 9 * graded(rng, N, N, 30) * np.outer(units, units),
        "X": graded(rng, 400, N, 10) * units,
        "b": rng.standard_normal(N),
        "c": rng.standard_normal(400),
        "a": 1e-3 / spread,
    }
    formula = formula or (lambda H: -np.exp(logdet(H)))
    used = {name: values[name] for name in formula.__code__.co_varnames}
    return Case(DECLARATIONS + program, formula, used)


def count_factorizations(plan):
    return sum(step["kernel"] in FACTORIZATIONS for step in plan["steps"])


@pytest.mark.parametrize("name", GUARDED)
def test_one_factorization_serves_ordinary_data(texc, rng, name):
    case = make_case(rng, name, spread=1)
    assert count_factorizations(texc.explain(case.program)) == 1
    result, said = case.run(texc)
    assert "the safe plan ran" not in said
    assert case.error(result) <= case.allowed_error()


@pytest.mark.parametrize("name", GUARDED)
def test_badly_scaled_data_stay_accurate(texc, rng, name):
    case = make_case(rng, name, spread=1e6)
    assert case.error(case.run(texc)[0]) <= case.allowed_error()


def test_a_laplacian_keeps_the_accuracy_of_cholesky(texc):
    S = 2 * np.eye(N) - np.eye(N, k=1) - np.eye(N, k=-1)
    program = DECLARATIONS + EIGH.format("S") + "x = inv(S)*b; d = logdet(S)"
    found, i = texc.run(program, {"S": S, "b": np.ones(N)}), np.arange(1, N + 1)
    np.testing.assert_allclose(found["x"], i * (N + 1 - i) / 2, rtol=3e-13)
    np.testing.assert_allclose(found["d"], np.log(N + 1), rtol=1e-13)


def test_stable_and_many_right_sides_factor_again(texc):
    program = DECLARATIONS + EIGH.format("S")
    assert count_factorizations(texc.explain(program + "Y = inv(S)*b", "--accuracy=stable")) == 2
    assert count_factorizations(texc.explain(program + "Y = inv(S)*X'")) == 2


@pytest.mark.parametrize("shape", [(30, 7), (7, 30)])
def test_a_pseudoinverse_takes_the_same_svd_in_both_modes(texc, rng, shape):
    program = f"Matrix A{shape}; Y = pinv(A); U, s, V = svd(A); W = pinv(A')"
    assert count_factorizations(texc.explain(program, "--accuracy=stable")) == 1
    A = rng.standard_normal((shape[0], 3)) @ rng.standard_normal((3, shape[1]))
    outputs = texc.run(program, {"A": A})
    np.testing.assert_allclose(outputs["Y"], np.linalg.pinv(A, 1e-12), atol=1e-14)
    np.testing.assert_allclose(outputs["W"], outputs["Y"].T, atol=1e-14)
    np.testing.assert_allclose(outputs["s"], np.linalg.svd(A)[1], atol=1e-13)


def test_a_singular_matrix_is_still_an_error(texc, rng):
    A = graded(rng, N, N, 3)
    A[:, 5] = A[:, 6]
    values = {"A": A, "b": np.ones(N)}
    assert "A is singular" in texc.refuse(DECLARATIONS + GUARDED["svd"][0], values)
