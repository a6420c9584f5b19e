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
