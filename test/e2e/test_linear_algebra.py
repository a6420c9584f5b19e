"""The rewrites that only pay at some size, against NumPy; and what a failure looks like."""

import numpy as np
import pytest
import scipy.io
import scipy.sparse
from numpy.linalg import inv, pinv, slogdet

N, M, K = 61, 47, 3

DECLARATIONS = f"""
n = {N}
m = {M}
k = {K}
Matrix A(n, m) <FullRank>
Matrix B(n, m)
Matrix G(n, n)
Matrix U(n, k)
Matrix V(n, k)
Matrix C(k, k) <SPD>
Matrix D(n, n) <Diagonal, SPD>
Matrix S(n, n) <Symmetric>
Matrix P(n, n) <SPD>
Matrix H(n, n) <SPSD>
Matrix Q(n, n) <Orthogonal>
Matrix E(n, n) <Permutation>
Matrix T(n, n) <Tridiagonal, SPD>
Matrix W(n, n) <Banded(2, 1)>
Matrix L(n, n) <Banded(2, 0)>
Matrix Z(n, m) <UpperTriangular>
Matrix Tall(90, n)
ColumnVector x(n)
ColumnVector y(m)
Scalar a <Positive>
IdentityMatrix I(n, n)
IdentityMatrix J(m, m)
"""

FORMULAS = {
    "inv(D + U*C*U')*x": lambda D, U, C, x, **_: inv(D + U @ C @ U.T) @ x,
    "inv(a*I - U*V')*B": lambda a, U, V, B, **_: inv(a * np.eye(N) - U @ V.T) @ B,
    "inv(D + x*x')*B": lambda D, x, B, **_: inv(D + np.outer(x, x)) @ B,
    "U'*inv(U*U' + a*D)": lambda U, a, D, **_: U.T @ inv(U @ U.T + a * D),
    "inv(inv(P) + A*A')*A": lambda P, A, **_: inv(inv(P) + A @ A.T) @ A,
    "inv(A'*D*A)*A'*D*x": lambda A, D, x, **_: inv(A.T @ D @ A) @ A.T @ D @ x,
    "inv(A'*inv(P)*A)*A'*inv(P)*x": lambda A, P, x, **_: inv(A.T @ inv(P) @ A) @ A.T @ inv(P) @ x,
    "inv(a*B'*B + J)*B'*x": lambda a, B, x, **_: inv(a * B.T @ B + np.eye(M)) @ B.T @ x,
    "A*inv(A'*A)": lambda A, **_: A @ inv(A.T @ A),
    "inv(a*I + Q'*D*Q)*x": lambda a, Q, D, x, **_: inv(a * np.eye(N) + Q.T @ D @ Q) @ x,
    "A'*A + A'*B + B'*A": lambda A, B, **_: A.T @ A + A.T @ B + B.T @ A,
    "G + S + A*A' - 2*U*U'": lambda G, S, A, U, **_: G + S + A @ A.T - 2 * U @ U.T,
    "U'*S*U": lambda U, S, **_: U.T @ S @ U,
    "Tall*H*Tall'": lambda Tall, H, **_: Tall @ H @ Tall.T,
    "(I - U*V')*S*(I - V*U')": lambda U, V, S, **_: (
        (np.eye(N) - U @ V.T) @ S @ (np.eye(N) - V @ U.T)
    ),
    "inv(G)*inv(S)*P": lambda G, S, P, **_: inv(G) @ inv(S) @ P,
    "inv(G') + inv(S) + inv(P)": lambda G, S, P, **_: inv(G.T) + inv(S) + inv(P),
    "E*G*E' + E'*E'": lambda E, G, **_: E @ G @ E.T + E.T @ E.T,
    "B*Z'*Z": lambda B, Z, **_: B @ Z.T @ Z,
    "inv(T + a*I)*W*B": lambda T, a, W, B, **_: inv(T + a * np.eye(N)) @ W @ B,
    "B'*inv(W' + D*T)*inv(L)": lambda B, W, D, T, L, **_: B.T @ inv(W.T + D @ T) @ inv(L),
    "W*T - inv(L) + inv(W)": lambda W, T, L, **_: W @ T - inv(L) + inv(W),
    "pinv(U*V')*x + pinv(H)*x": lambda U, V, H, x, **_: (
        pinv(U @ V.T, 1e-10) @ x + pinv(H, 1e-10) @ x
    ),
    "pinv(A)*x + pinv(B)*x": lambda A, B, x, **_: pinv(A) @ x + pinv(B) @ x,
    "trace(A*B'*G) + trace(D*G*S)": lambda A, B, G, D, S, **_: np.trace(A @ B.T @ G + D @ G @ S),
    "trace(U'*inv(P)*U)": lambda U, P, **_: np.trace(U.T @ inv(P) @ U),
    "diag(A'*inv(P)*B) + y": lambda A, P, B, y, **_: np.diag(A.T @ inv(P) @ B) + y,
    "logdet(D + U*C*U')": lambda D, U, C, **_: slogdet(D + U @ C @ U.T)[1],
    "logdet(a*G*inv(S)*T*W)": lambda a, G, S, T, W, **_: slogdet(a * G @ inv(S) @ T @ W)[1],
}


def operands(rng):
    def noise(*shape):
        return rng.standard_normal(shape)

    def spectrum(values):
        q = np.linalg.qr(noise(len(values), len(values)))[0]
        matrix = (q * values) @ q.T
        return (matrix + matrix.T) / 2

    def band(lower, upper):
        return np.triu(np.tril(rng.uniform(-1, 1, (N, N)), upper), -lower) + 5 * np.eye(N)

    tridiagonal = band(1, 1)
    return {
        "A": noise(N, M),
        "B": noise(N, M),
        "G": noise(N, N) / 8 + 3 * np.eye(N),
        "U": noise(N, K) / 8,
        "V": noise(N, K) / 8,
        "C": spectrum(rng.uniform(1, 2, K)),
        "D": np.diag(rng.uniform(1, 2, N)),
        "S": spectrum(rng.uniform(1, 2, N) * rng.choice([-1, 1], N)),
        "P": spectrum(rng.uniform(1, 2, N)),
        "H": spectrum(np.r_[rng.uniform(1, 2, 20), np.zeros(N - 20)]),
        "Q": np.linalg.qr(noise(N, N))[0],
        "E": np.eye(N)[rng.permutation(N)],
        "T": tridiagonal + tridiagonal.T,
        "W": band(2, 1),
        "L": band(2, 0),
        "Z": np.triu(noise(N, M)),
        "Tall": noise(90, N),
        "x": noise(N),
        "y": noise(M),
        "a": 2.5,
    }


@pytest.mark.parametrize("options", [[], ["--accuracy=stable"], ["--layout=row"]], ids=str)
def test_formulas_agree_with_numpy(texc, rng, options):
    values = operands(rng)
    statements = [f"out{number} = {formula}" for number, formula in enumerate(FORMULAS)]
    results = texc.run(DECLARATIONS + "\n".join(statements), values, *options)
    for number, (formula, reference) in enumerate(FORMULAS.items()):
        expected = reference(**values)
        error = np.linalg.norm(results[f"out{number}"] - expected) / np.linalg.norm(expected)
        assert error < 1e-9, formula


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("inv(X'*X)*X'*y", "X does not have full rank"),
        ("inv(A + A*A)*y", "A + A*A is singular"),
        ("inv(L')*y", "L is singular"),
    ],
)
def test_a_failed_factorization_names_the_expression(texc, rng, formula, message):
    values = {
        "X": rng.standard_normal((200, 2)) @ rng.standard_normal((2, 60)),
        "A": np.outer(rng.standard_normal(200), rng.standard_normal(200)),
        "L": np.tril(rng.standard_normal((200, 200)), -1),
        "y": rng.standard_normal(200),
    }
    program = f"""
        Matrix X(200, 60)
        Matrix A(200, 200)
        Matrix L(200, 200) <LowerTriangular>
        ColumnVector y(200)
        b = {formula}
    """
    used = {name: value for name, value in values.items() if name in formula}
    assert message in texc.refuse(program, used)


@pytest.mark.parametrize(
    ("kind", "matrix", "message"),
    [
        ("", "A + A'", "A + A' is singular"),
        ("", "A + A' + t*A", "A + A' + t*A is singular"),
        ("", "abs(A) + t*A", "t*A + (abs(A)) is singular"),
        ("", "A*A' + y*y'", "A*A' + y*y' does not have full rank"),
        ("<Sparse>", "A + A'", "A + A' is singular"),
    ],
)
def test_a_failed_factorization_in_a_loop_names_the_expression(texc, kind, matrix, message):
    program = f"""Matrix A(5, 5) {kind}; ColumnVector y(5)
        for t = 1:7 {{
          y = inv({matrix})*y
        }}"""
    scipy.io.mmwrite(texc.folder / "A.mtx", scipy.sparse.coo_array(np.ones((5, 5))))
    values = {"A": texc.folder / "A.mtx", "y": np.ones(5)}
    assert f"error: {message}" in texc.refuse(program, values)
