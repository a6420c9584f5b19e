"""Formulas that cancel or overflow if they are rewritten, in index notation and on sparse operands.

Each result may have 100 times the error of NumPy's evaluation as written. Both are measured against
the same evaluation in long double.
"""

import numpy as np
import pytest
from sparse_files import read_sparse, write_sparse

EPSILON = np.finfo(float).eps


def check(texc, rng, program, formulas, dense, sparse=None):
    """`formulas` takes the operands by name, and returns the outputs by name."""
    sparse = sparse or {}
    for name, values in sparse.items():
        write_sparse(texc.folder / f"{name}.tns", rng, values, values != 0)
    texc.environment["TEXC_CXXFLAGS"] = "-O0"
    found = texc.run(program, dense | {name: f"{name}.tns" for name in sparse})
    operands = dense | sparse
    written = formulas(**operands)
    exact = formulas(**{name: np.longdouble(value) for name, value in operands.items()})
    for path in texc.folder.glob("out/*"):
        if path.suffix != ".npy":
            found[path.stem] = read_sparse(path, exact[path.stem].shape)
    assert found.keys() == exact.keys()
    ratios = {}
    for name, values in exact.items():
        allowed = max(np.abs(written[name] - values).max(), EPSILON * np.abs(values).max())
        assert np.isfinite(allowed), f"{name} overflows as written"
        ratios[name] = float(np.abs(found[name] - values).max() / allowed)
    assert not {name: ratio for name, ratio in ratios.items() if not ratio <= 100}


def scatter(rng, shape, density=0.05):
    return rng.normal(size=shape) * (rng.random(shape) < density)


def test_brackets_and_order_of_a_sum(texc, rng):
    program = """
    Tensor X(5, 6, 7); Tensor Y(7, 6, 5); Tensor Z(5, 6, 7); Tensor C(5, 6, 7)
    Matrix A(5, 4); Tensor B(4, 6, 7); ColumnVector w(7); Scalar a
    inner[i,j,k] = Z[i,j,k] + (X[i,j,k] - Y[k,j,i])
    scaled[i,j,k] = a*(X[i,j,k] - Y[k,j,i])
    after[i,j,k] = A[i,l]*B[l,j,k] + (X[i,j,k] - Y[k,j,i])
    let D[k,j,i] = X[i,j,k] - Y[k,j,i]
    named[i,j,k] = Z[i,j,k] - 0.3*D[k,j,i]
    C[i,j,k] = X[i,j,k] - Y[k,j,i] + C[i,j,k]
    applied[i,j] = (X[i,j,k] - Y[k,j,i])*w[k]
    """

    def formulas(X, Y, Z, C, A, B, w, a):
        D = X - Y.T
        return {
            "inner": Z + D,
            "scaled": a * D,
            "after": np.tensordot(A, B, 1) + D,
            "named": Z - 0.3 * D,
            "C": D + C,
            "applied": D @ w,
        }

    normal = rng.standard_normal
    dense = {name: normal((5, 6, 7)) for name in "XZC"} | {"Y": 1e12 + normal((7, 6, 5))}
    dense["X"] += 1e12
    dense |= {"A": normal((5, 4)), "B": normal((4, 6, 7)), "w": np.ones(7), "a": 0.3}
    check(texc, rng, program, formulas, dense)


def test_like_terms_are_not_merged(texc, rng):
    program = """
    Tensor X(9, 8, 7); Matrix U(9, 8); Matrix V(9, 8); ColumnVector w(7)
    Matrix P(9, 8); Matrix Q(9, 8)
    R[i,j,k] = U[i,j]*w[k] - X[i,j,k] + V[i,j]*w[k] + P[i,j]*w[k] + Q[i,j]*w[k]
    """

    def formulas(X, U, V, P, Q, w):
        outer = np.multiply.outer
        return {"R": outer(U, w) - X + outer(V, w) + outer(P, w) + outer(Q, w)}

    dense = {name: rng.normal(size=(9, 8)) for name in "UVPQ"}
    dense["U"] += 1e12
    dense |= {"X": 1e12 + rng.normal(size=(9, 8, 7)), "w": np.ones(7)}
    check(texc, rng, program, formulas, dense)


@pytest.mark.parametrize("scale", [1e200, 1e-200])
def test_divisions_stay_where_they_are(texc, rng, scale):
    program = f"""
    Tensor X(4, 5, 6); Matrix M(5, 6); ColumnVector x(6); ColumnVector y(6); ColumnVector d(6)
    Scalar s
    gram[i,l] = (X[i,j,k]/s)*(X[l,j,k]/s)
    unbracketed[i,l] = X[i,j,k]/s*X[l,j,k]/s
    literal = (x[k]/{scale})*(y[k]/{scale})
    let N[i,j,k] = X[i,j,k]/s
    named[i] = N[i,j,k]*M[j,k]/s
    columns[i,l] = (X[i,j,k]/d[k])*(X[l,j,k]/d[k])
    let E[i,j,k] = X[i,j,k]/d[k]
    let F[j,k] = M[j,k]/d[k]
    nested[i] = E[i,j,k]*F[j,k]
    ratios[k] = (x[k]/d[k])*(y[k]/d[k])
    nearest[j] = M[j,k]*x[k]/d[k]
    let u[k] = 1/x[k]
    whole[k] = y[k]*u[k]/u[k]
    """

    def formulas(X, M, x, y, d, s):
        def gram(Z):
            return np.einsum("ijk,ljk->il", Z, Z)

        return {
            "gram": gram(X / s),
            "unbracketed": np.einsum("ijk,ljk->il", X / s, X) / s,
            "literal": (x / scale) @ (y / scale),
            "named": np.tensordot(X / s, M) / s,
            "columns": gram(X / d),
            "nested": np.tensordot(X / d, M / d),
            "ratios": (x / d) * (y / d),
            "nearest": M @ (x / d),
            "whole": y * (1 / x) / (1 / x),
        }

    shapes = {"X": (4, 5, 6), "M": (5, 6), "x": 6, "y": 6, "d": 6}
    dense = {name: scale * rng.uniform(1, 2, shape) for name, shape in shapes.items()}
    check(texc, rng, program, formulas, dense | {"s": 3 * scale})


def test_differences_and_named_products_are_formed_once(texc, rng):
    program = """
    Tensor X(40, 3, 5); Matrix mu(3, 5); Tensor T(400, 2, 2); Tensor W(2, 2, 3)
    Tensor P(400, 2, 2)
    covariance[j,l] = (X[i,j,k] - mu[j,k])*(X[i,l,k] - mu[l,k])
    let Z[i,j,k] = X[i,j,k] - mu[j,k]
    squares = Z[i,j,k]*Z[i,j,k]
    let Y[i,r] = T[i,j,k]*W[j,k,r]
    gram[r,s] = Y[i,r]*Y[i,s]
    unnamed[r,s] = (P[i,j,k]*W[j,k,r])*(P[i,l,m]*W[l,m,s])
    """

    def formulas(X, mu, T, P, W):
        Z, Y = X - mu, np.tensordot(T, W)
        return {
            "covariance": np.einsum("ijk,ilk->jl", Z, Z),
            "squares": np.sum(Z * Z),
            "gram": Y.T @ Y,
            "unnamed": Y.T @ Y,
        }

    X, W = 1.7e9 + rng.normal(size=(40, 3, 5)), rng.normal(size=(2, 2, 3))
    T = 1e6 + rng.normal(size=(400, 2, 2))
    dense = {"X": X, "mu": X.mean(0), "T": T, "P": T, "W": W - W.mean((0, 1))}
    check(texc, rng, program, formulas, dense)


def test_an_index_in_a_sum_and_beside_it_is_added_up_under_the_root(texc, rng):
    program = """
    Matrix X(40, 3); ColumnVector m(3); ColumnVector w(40)
    deviation[j] = sqrt((X[i,j] - m[j])^2*w[i])
    distance[j] = abs(w[i]*(X[i,j] - m[j]))
    """

    def formulas(X, m, w):
        return {"deviation": np.sqrt(w @ (X - m) ** 2), "distance": abs(w @ (X - m))}

    dense = {"X": 1e9 + rng.normal(size=(40, 3)), "m": np.full(3, 1e9), "w": rng.random(40)}
    check(texc, rng, program, formulas, dense)


def test_sparse_sums(texc, rng):
    program = """
    m ~ 3000; n ~ 2000
    Matrix A(m, n) <Sparse>; Matrix B(m, n) <Sparse>; Matrix C(m, n) <Sparse>
    Matrix F(m, n); Matrix W(m, n); Matrix U(m, 2); Matrix V(n, 2); ColumnVector x(n); Scalar a
    applied = (A - B)*x
    mixed = (A - F)*x
    rows[i] = (A - B)[i,j]
    inner = C + (A - B)
    scaled = a*(A - B)
    ordered = A - F + W
    later = W + (A - F)
    grouped = (A - B + U*V')*x
    masked = C .* (A - B + U*V')
    distance = norm(A - B)
    """

    def formulas(A, B, C, F, W, U, V, x, a):
        D = A - B
        return {
            "applied": D @ x,
            "mixed": (A - F) @ x,
            "rows": D.sum(1),
            "inner": C + D,
            "scaled": a * D,
            "ordered": A - F + W,
            "later": W + (A - F),
            "grouped": (D + U @ V.T) @ x,
            "masked": C * (D + U @ V.T),
            "distance": np.sqrt(np.sum(D * D)),
        }

    normal = rng.standard_normal
    A = 1e12 * scatter(rng, (60, 50))
    B, C, F = ((A != 0) * normal(A.shape) + each for each in (A, 0, A))
    dense = {"F": F, "W": normal(A.shape), "U": normal((60, 2)), "V": normal((50, 2))}
    dense |= {"x": normal(50), "a": 0.3}
    check(texc, rng, program, formulas, dense, {"A": A, "B": B, "C": C})


CENTRED = """
m ~ 300000; n ~ 20000
Matrix X(m, n) <Sparse>; Matrix S(m, n) <Sparse>
ColumnVector e(m); ColumnVector mu(n); ColumnVector v(n)
let Z = X - e*mu'
"""


def test_sparse_data_with_a_column_of_times(texc, rng):
    program = f"""{CENTRED}
    covariance = Z'*Z
    indexed[j,k] = (X[i,j] - mu[j])*(X[i,k] - mu[k])
    variances[j] = (X[i,j] - e[i]*mu[j])*(X[i,j] - e[i]*mu[j])
    total = trace((X - e*mu')'*(X - e*mu'))
    length = norm(X - e*mu')
    weighted = S .* (X - e*mu')
    broadcast[i] = (X[i,j] - mu[j])*v[j]
    """

    def formulas(X, S, e, mu, v):
        Z = X - np.outer(e, mu)
        return {
            "covariance": Z.T @ Z,
            "indexed": Z.T @ Z,
            "variances": np.sum(Z * Z, 0),
            "total": np.sum(Z * Z),
            "length": np.sqrt(np.sum(Z * Z)),
            "weighted": S * Z,
            "broadcast": Z @ v,
        }

    X = scatter(rng, (90, 70))
    X[:, 3] = 1.7e9 + rng.normal(size=90)
    dense = {"e": np.ones(90), "mu": X.mean(0), "v": rng.normal(size=70)}
    check(texc, rng, program, formulas, dense, {"X": X, "S": scatter(rng, X.shape, 0.2)})


def test_residual_of_a_nearly_exact_model(texc, rng):
    program = """
    m ~ 3000; n ~ 2000
    Matrix X(m, n) <Sparse>; Matrix S(m, n) <Sparse>; Matrix U(m, 2); Matrix V(n, 2)
    ColumnVector x(n)
    squares = (X - U*V') .* (X - U*V')
    loss = trace(S'*((X - U*V') .* (X - U*V')))
    let R = X - U*V'
    sampled[i] = S[i,j]*R[i,j]*R[i,j]
    twice = R'*R*x
    """

    def formulas(X, S, U, V, x):
        R = X - U @ V.T
        return {
            "squares": R * R,
            "loss": np.sum(S * R * R),
            "sampled": np.sum(S * R * R, 1),
            "twice": R.T @ R @ x,
        }

    U, V = scatter(rng, (60, 2), 0.3), scatter(rng, (50, 2), 0.3)
    X = U @ V.T * (1 + 1e-8 * rng.normal(size=(60, 50)))
    sparse = {"X": X, "S": abs(scatter(rng, X.shape, 0.3))}
    check(texc, rng, program, formulas, {"U": U, "V": V, "x": rng.normal(size=50)}, sparse)


def test_gram_matrix_of_a_sparse_product(texc, rng):
    program = """
    m ~ 100000; n ~ 30
    Matrix X(m, n) <Sparse, nnz=2e5>; Matrix W(n, 20)
    let Y = X*W
    plain = Y'*Y
    let H = 3*X*W
    scaled = H'*H
    unnamed = (X*W)'*(X*W)
    """

    def formulas(X, W):
        Y, H = X @ W, 3 * X @ W
        return {"plain": Y.T @ Y, "scaled": H.T @ H, "unnamed": Y.T @ Y}

    X, W = np.zeros((400, 6)), rng.normal(size=(6, 20))
    X[:, :2] = 1e6 + rng.normal(size=(400, 2))
    W[1] = -W[0]
    check(texc, rng, program, formulas, {"W": W}, {"X": X})


def test_sparse_data_centred_in_place(texc, rng):
    program = """
    m = 40; n ~ 30
    Matrix X(m, n) <Sparse>; Matrix Y(m, n) <Sparse>; ColumnVector e(m); IdentityMatrix I(m, m)
    total = trace(((I - e*e'/m)*X)'*((I - e*e'/m)*X))
    cross = trace(((I - e*e'/m)*X)'*((I - e*e'/m)*Y))
    covariance[j,k] = (X[i,j] - (X'*e/m)[j])*(X[i,k] - (X'*e/m)[k])
    """

    def formulas(X, Y, e):
        centring = np.eye(40) - np.outer(e, e) / 40
        Z, W, centred = centring @ X, centring @ Y, X - X.T @ e / 40
        return {"total": np.sum(Z * Z), "cross": np.sum(Z * W), "covariance": centred.T @ centred}

    X, Y = 1e8 + rng.normal(size=(2, 40, 7))
    check(texc, rng, program, formulas, {"e": np.ones(40)}, {"X": X, "Y": Y})


def test_second_projection_with_a_sparse_basis(texc, rng):
    program = """
    m ~ 3000
    Matrix Q(m, 40) <Sparse>; Matrix V(m, 30)
    let U = V - Q*(Q'*V)
    W = U - Q*(Q'*U)
    """
    Q = np.kron(np.eye(40), np.full((3, 1), 3**-0.5))
    V = Q @ rng.normal(size=(40, 30)) + 1e-12 * rng.normal(size=(120, 30))
    write_sparse(texc.folder / "Q.tns", rng, Q, Q != 0)
    W = texc.run(program, {"Q": "Q.tns", "V": V})["W"]
    assert np.linalg.norm(Q.T @ W) < 1e-13 * np.linalg.norm(W)


@pytest.mark.parametrize("scale", [1e200, 1e-200])
def test_sparse_divisions(texc, rng, scale):
    program = """
    m ~ 3000; n ~ 2000
    Matrix A(m, n) <Sparse>; Matrix U(m, 2); Matrix V(n, 2); ColumnVector x(n); ColumnVector d(n)
    Scalar s
    applied[i] = (A[i,j]/s)*x[j]
    gram[i,l] = (A[i,j]/s)*(A[l,j]/s)
    columns[i] = (A[i,j]/d[j])*(x[j]/d[j])
    let M[i,j] = U[i,r]*V[j,r]/s
    sampled[i,j] = A[i,j]*M[i,j]
    let N[i,j] = A[i,j]/s
    twice[i,j] = N[i,j]/s
    """

    def formulas(A, U, V, x, d, s):
        return {
            "applied": (A / s) @ x,
            "gram": (A / s) @ (A / s).T,
            "columns": (A / d) @ (x / d),
            "sampled": A * (U @ V.T / s),
            "twice": A / s / s,
        }

    root = scale**0.5
    dense = {"U": root * rng.normal(size=(30, 2)), "V": root * rng.normal(size=(20, 2))}
    dense |= {"x": scale * rng.normal(size=20), "d": scale * rng.uniform(1, 2, 20), "s": 3 * scale}
    check(texc, rng, program, formulas, dense, {"A": scale * scatter(rng, (30, 20), 0.2)})


@pytest.mark.parametrize(
    "statement",
    [
        "y = Z*v",
        "y = Z'*Z*v",
        "y = v'*Z'*Z*v",
        "y = S .* Z .* Z",
        "y = (X - S + e*mu')*v",
        "y[i] = S[i,j]*(e[i]*mu[j]/mu[k]*v[k])",
        "let M[i,j] = e[i]*mu[j]/norm(v)\ny = S .* M",
        "let G = X*X'\ny = G*G*e",
    ],
)
def test_accuracy_needs_no_dense_matrix(texc, statement):
    """One would take 48 GB."""
    assert texc.explain(CENTRED + statement)["workspace_bytes"] < 1e9
