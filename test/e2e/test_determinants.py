"""`log(det(A))` is NaN where the determinant is negative, however the plan finds it."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

N = 24
DECLARATIONS = f"""
n = {N}
Matrix A(n, n); Matrix S(n, n) <Symmetric>; Matrix L(n, n) <LowerTriangular>
Matrix Q(n, n) <Orthogonal>; Matrix P(n, n) <Permutation>; Matrix U(n, 2); Matrix V(n, 2)
Matrix D(n, n) <Diagonal>; Matrix T(n, n) <Tridiagonal>; Matrix W(3, 3); Scalar s
IdentityMatrix I(n, n)
"""
MATRICES = {
    "A": lambda v: v["A"],
    "S": lambda v: v["S"],
    "L'": lambda v: v["L"],
    "Q": lambda v: v["Q"],
    "P": lambda v: v["P"],
    "D": lambda v: v["D"],
    "T": lambda v: v["T"],
    "s": lambda v: np.array([[v["s"]]]),
    "s*W": lambda v: v["s"] * v["W"],
    "inv(A)*S*L": lambda v: np.linalg.solve(v["A"], v["S"]) @ v["L"],
    "I + U*V'": lambda v: np.eye(N) + v["U"] @ v["V"].T,
    "A'*A + I": lambda v: v["A"].T @ v["A"] + np.eye(N),
}


def draw(rng):
    def square():
        return rng.normal(size=(N, N))

    half = square()
    return {
        "A": square(),
        "S": half + half.T,
        "L": np.tril(square(), -1) / N + np.diag(rng.choice([-2.0, 1.5], N)),
        "Q": np.linalg.qr(square())[0] * rng.choice([-1, 1], N),
        "P": np.eye(N)[rng.permutation(N)],
        "U": rng.normal(size=(N, 2)),
        "V": rng.normal(size=(N, 2)),
        "D": np.diag(rng.normal(size=N)),
        "T": np.tril(np.triu(square(), -1), 1),
        "W": rng.normal(size=(3, 3)),
        "s": rng.normal(),
    }


@pytest.mark.parametrize("accuracy", ["fast", "stable"])
def test_sign_of_each_structure(texc, rng, accuracy):
    lines = [f"out{number} = log(det({text}))" for number, text in enumerate(MATRICES)]
    signs = {text: set() for text in MATRICES}
    for _ in range(12):
        values = draw(rng)
        results = texc.run(DECLARATIONS + "\n".join(lines), values, f"--accuracy={accuracy}")
        for number, (text, matrix) in enumerate(MATRICES.items()):
            sign, logarithm = np.linalg.slogdet(matrix(values))
            signs[text].add(sign)
            expected = logarithm if sign > 0 else np.nan
            assert_allclose(results[f"out{number}"], expected, atol=1e-9, err_msg=text)
    assert [text for text in MATRICES if len(signs[text]) < 2] == ["A'*A + I"]


@pytest.mark.parametrize("scale", [1e-30, 1, 1e30])
def test_logarithms_of_products_and_powers_do_not_overflow(texc, rng, scale):
    A, B = scale * rng.normal(size=(N, N)), scale * rng.normal(size=(17, 17))
    A[0] *= np.linalg.slogdet(A)[0]
    B[0] *= -np.linalg.slogdet(B)[0]
    a, b, x = np.linalg.slogdet(A)[1], np.linalg.slogdet(B)[1], rng.uniform(1, 2, 3)
    formulas = {
        "det(B)^2": 2 * b,
        "det(B)*det(B)/det(A)": 2 * b - a,
        "-3*det(A)/det(B)": np.log(3) + a - b,
        "(p*det(A))^(-p/2)": -1.25 * (np.log(2.5) + a),
        "1/sqrt(abs(det(B))*det(A)^3)": -(b + 3 * a) / 2,
        "det(A)*x": a + np.log(x),
        "det(A)*det(B)": np.nan,
        "sqrt(det(B))": np.nan,
    }
    head = f"Matrix A({N}, {N}); Matrix B(17, 17); Scalar p; ColumnVector x(3)\n"
    lines = [f"out{number} = log({text})" for number, text in enumerate(formulas)]
    results = texc.run(head + "\n".join(lines), {"A": A, "B": B, "p": 2.5, "x": x})
    for number, (text, expected) in enumerate(formulas.items()):
        assert_allclose(results[f"out{number}"], expected, rtol=1e-12, err_msg=text)


def test_the_logarithm_of_squared_bars(texc):
    page = r"""
    % texc: Matrix L(400, 400) <LowerTriangular>; Scalar a
    \[ a = \log(|L|^2) \]
    """
    results = texc.run(texc.write(page, "paper.tex"), {"L": 3 * np.eye(400)})
    assert_allclose(results["a"], 800 * np.log(3))
    texc("check", "paper.tex")


def test_sign_needs_no_factorization_of_its_own(texc):
    for declared, matrix in [("", "A"), ("<SPD>", "A"), ("<Diagonal>", "A + U*U'")]:
        head = f"Matrix A(900, 900) {declared}; Matrix U(900, 4)\n"
        signed = texc.explain(f"{head}s = log(det({matrix}))")["flops"]
        assert signed < 1.05 * texc.explain(f"{head}s = logdet({matrix})")["flops"]


def test_only_bars_around_a_determinant_drop_its_sign(texc):
    page = r"""
    % texc: Matrix A(2, 2); Scalar a; Scalar b; Scalar c
    \[ a = \log\det A, \quad b = \ln|A|, \quad c = \log|\det A| \]
    """
    results = texc.run(texc.write(page, "paper.tex"), {"A": np.array([[1.0, 3], [2, 1]])})
    assert_allclose([results[name] for name in "abc"], [np.nan, np.nan, np.log(5)])
    texc("check", "paper.tex")
