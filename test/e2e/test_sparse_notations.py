"""Sparse factors beside dense, structured and inverted ones, in every notation."""

import numpy as np
import pytest
from sparse_files import read_sparse, write_sparse

SPARSE = [
    "Matrix A(4000, 3000) <Sparse, nnz=50000>; Matrix U(4000, 8); Matrix V(3000, 8)",
    "Matrix L(3000, 3000) <LowerTriangular>; Matrix S(3000, 3000) <SPD>",
    "ColumnVector x(3000); Tensor X(3000, 5, 6); Matrix D(3000, 3000) <Diagonal, Positive>",
]


@pytest.mark.parametrize(
    ("statement", "by_hand"),
    [
        ("y = A*L*x", 3000**2 + 2 * 50000),
        ("y[i] = (A*inv(S))[i,j]*x[j]", 3000**3 / 3 + 2 * 3000**2 + 2 * 50000),
        ("Y[i,a,b] = (A'*A)[i,k]*X[k,a,b]", 4 * 50000 * 30),
        ("Y = mode_product(mode_product(X, A, 1), A', 1)", 4 * 50000 * 30),
        ("y = (A .* (U*V'))*x", (2 * 8 + 3) * 50000),
        ("y[i] = (A[i,j] + U[i,r]*V[j,r])*x[j]", 2 * 50000 + 2 * 8 * 7000),
        ("y = A*inv(sqrt(D))*x", 2 * 50000 + 2 * 3000),
        ("y = A*sqrt(inv(D))*x", 2 * 50000 + 3 * 3000),
    ],
)
def test_a_sparse_product_costs_what_it_would_by_hand(texc, statement, by_hand):
    assert texc.explain("\n".join([*SPARSE, statement]))["flops"] == pytest.approx(by_hand, rel=0.1)


def test_a_sparse_tensor_may_lose_its_modes_of_one(texc, rng):
    t, u, s = (rng.standard_normal(size) for size in [(3, 1, 1, 1), (1, 4, 3), (2, 2)])
    p, r, x = rng.standard_normal(2), rng.standard_normal(4), rng.standard_normal((4, 2))
    program = """
        Tensor T(3, 1, 1, 1) <Sparse>; Tensor U(1, 4, 3) <Sparse>; Matrix S(2, 2) <CSC>
        ColumnVector p(2); RowVector r(4); Matrix X(4, 2); Matrix A(3, 1); Matrix B(4, 3)
        A[i,c] = T[i,d,c,d]
        B[i,j] = sum[c](U[c,i,j])
        y = (r - p'*S*X')*X*p
    """
    for name, array in {"T": t, "U": u, "S": s}.items():
        write_sparse(texc.folder / f"{name}.tns", rng, array, array != 0)
    got = texc.run(program, {"T": "T.tns", "U": "U.tns", "S": "S.tns", "p": p, "r": r, "X": x})
    np.testing.assert_array_equal(got["A"].ravel(), t.ravel())
    np.testing.assert_array_equal(got["B"], u[0])
    assert got["y"] == pytest.approx((r - p @ s @ x.T) @ x @ p, rel=1e-12)


@pytest.mark.parametrize("layout", ["column", "row"])
@pytest.mark.parametrize("stored", ["Sparse", "CSC", "COO"])
def test_the_divisor_of_a_sparse_tensor_may_have_no_reciprocal(texc, rng, layout, stored):
    a, t = (rng.uniform(1, 2, size) * (rng.random(size) < 0.5) for size in [(4, 5), (5, 3, 4)])
    d, e, m = rng.uniform(1, 2, 4), rng.uniform(1, 2, 5), rng.uniform(1, 2, (4, 5))
    program = f"""
        Matrix A(4, 5) <{stored}>; Tensor T(5, 3, 4) <Sparse>; Scalar z
        ColumnVector d(4); RowVector e(5); Matrix M(4, 5)
        rows[i,j] = A[i,j]/d[i]
        columns[j,i] = A[i,j]/e[j]
        totals[j] = A[i,j]/d[i]
        fibers[i,j,a] = T[j,a,i]/M[i,j]
        spread[i,j,a,k] = T[j,a,k]/M[i,j]
        elements = A ./ M
        scaled = A/z
        added = A/z - 3*(A ./ M)
        applied = (A/z)*(e'/z)
    """
    for name, array in {"A": a, "T": t}.items():
        write_sparse(texc.folder / f"{name}.tns", rng, 1e-310 * array, array != 0)
    tiny = {"d": 1e-310 * d, "e": 1e-310 * e, "M": 1e-310 * m, "z": 1e-310}
    got = texc.run(program, {"A": "A.tns", "T": "T.tns", **tiny}, f"--layout={layout}")
    expected = {"rows": a / d[:, None], "columns": (a / e).T, "totals": a.T @ (1 / d)}
    expected |= {"fibers": t.transpose(2, 0, 1) / m[:, :, None], "spread": t / m[:, :, None, None]}
    expected |= {"elements": a / m, "scaled": a, "added": a - 3 * a / m, "applied": a @ e}
    for name, value in expected.items():
        if name not in got:
            got[name] = read_sparse(next(texc.folder.glob(f"out/{name}.*")), value.shape)
        np.testing.assert_allclose(got[name], value, rtol=1e-11, err_msg=name)


def run(texc, rng, program, sparse, dense):
    """A function from the name and the shape of an output to its elements."""
    for name, array in sparse.items():
        write_sparse(texc.folder / f"{name}.tns", rng, array, array != 0)
    got = texc.run(program, {name: f"{name}.tns" for name in sparse} | dense)

    def read(name, shape):
        if name in got:
            return got[name]
        return read_sparse(next(texc.folder.glob(f"out/{name}.*")), shape)

    return read


def test_a_mask_samples_squares_and_broadcasts(texc, rng):
    program = """
        m ~ 20000; n ~ 10000
        Matrix M(m, n) <Sparse, nnz=1e5>; Matrix X(m, n) <Sparse, nnz=1e5>
        Matrix W(m, 3); Matrix H(3, n); ColumnVector u(m); ColumnVector v(n); Scalar c
        squares = M .* (X - W*H).^2
        loss = M[i,j]*(X[i,j] - W[i,r]*H[r,j])^2
        biased[i,j] = M[i,j]*(X[i,j] - W[i,r]*H[r,j] - u[i] - v[j] - c)
        turned[j,i] = M[i,j]*(u[i] - v[j])^2
        quotients[i,j] = M[i,j]/(u[i] + v[j])
    """
    assert texc.explain(program)["workspace_bytes"] < 1e8
    M, X = (rng.standard_normal((9, 7)) * (rng.random((9, 7)) < 0.5) for _ in range(2))
    W, H = rng.standard_normal((9, 3)), rng.standard_normal((3, 7))
    u, v = 1e8 + rng.standard_normal(9), 1e8 + rng.standard_normal(7)
    read = run(texc, rng, program, {"M": M, "X": X}, {"W": W, "H": H, "u": u, "v": v, "c": 2})
    R = X - W @ H
    expected = {"squares": M * R**2, "loss": np.sum(M * R**2), "quotients": M / (u[:, None] + v)}
    expected |= {"biased": M * (R - u[:, None] - v - 2), "turned": (M * (u[:, None] - v) ** 2).T}
    for name, value in expected.items():
        np.testing.assert_allclose(read(name, value.shape), value, rtol=1e-12, err_msg=name)


@pytest.mark.parametrize(
    "statement",
    [
        "y = diag(1./d)*A*x",
        "let P = diag(1./d)*A; y = P*x",
        "y = diag(sqrt(1./(d.*d)))*A*x",
        "let w = 1./d; y[i] = w[i]*A[i,j]*x[j]",
        "y[i] = A[i,j]/d[i]*x[j]",
    ],
)
def test_an_empty_row_is_not_divided_by_its_sum(texc, rng, statement):
    A, x = rng.uniform(1, 2, (4, 5)) * [[1], [0], [1], [1]], rng.standard_normal(5)
    program = f"Matrix A(4, 5) <Sparse>; ColumnVector x(5)\nlet d[i] = A[i,j]\n{statement}"
    y = run(texc, rng, program, {"A": A}, {"x": x})("y", (4,))
    np.testing.assert_allclose(y, A @ x / np.maximum(A.sum(axis=1), 1), rtol=1e-12)


@pytest.mark.parametrize("extents", [(5, 4, 3), (5, 4, 1), (1, 4, 3)])
def test_an_unfolding_of_a_sparse_tensor_meets_dense_matrices(texc, rng, extents):
    a, b, c = extents
    X = rng.standard_normal(extents) * (rng.random(extents) < 0.7)
    U, V, W = (rng.standard_normal((extent, 2)) for extent in extents)
    program = f"""
        Tensor X{extents} <Sparse>; Matrix U({a}, 2); Matrix V({b}, 2); Matrix W({c}, 2)
        s = norm(unfold(X, 1) - U*khatri_rao(W, V)')
        Z = unfold(X, 3)*pinv(khatri_rao(V, U)')
        Y = unfold(X, 1)*pinv(khatri_rao(Z, V)')
    """
    read = run(texc, rng, program, {"X": X}, {"U": U, "V": V, "W": W})

    def khatri_rao(first, second):
        return (first[:, None] * second).reshape(-1, 2)

    first = X.reshape(a, -1, order="F")
    Z = X.reshape(-1, c, order="F").T @ np.linalg.pinv(khatri_rao(V, U).T)
    assert read("s", ()) == pytest.approx(np.linalg.norm(first - U @ khatri_rao(W, V).T))
    Y = first @ np.linalg.pinv(khatri_rao(Z, V).T)
    np.testing.assert_allclose(read("Y", Y.shape).reshape(Y.shape), Y, rtol=1e-9)


def test_an_identity_may_be_all_that_keeps_a_product_sparse(texc, rng):
    x, A = np.array([0, 3.0]), rng.standard_normal((4, 2))
    program = """
        IdentityMatrix I(3, 3); ColumnVector x(2) <Sparse>; Matrix A(4, 2)
        Y = dense(mode_product(outer(I, x), A, 3))
    """
    Y = run(texc, rng, program, {"x": x}, {"A": A})("Y", (3, 3, 4))
    np.testing.assert_allclose(Y, np.multiply.outer(np.eye(3), A @ x))


def test_a_dense_value_may_come_from_a_sparse_one(texc, rng):
    x, t = np.array([0, 3.0, 0, 1]), rng.standard_normal((1, 5, 5))
    u, w = rng.standard_normal(4), rng.standard_normal(5)
    program = """
        IdentityMatrix I(3, 2); ColumnVector x(4) <Sparse>; ColumnVector u(4)
        Tensor T(1, 5, 5) <Sparse>; Matrix w(5, 1)
        Y = outer(I, u + x)
        z[e,p] = w'[e,p] + sum[q](T[e,q,q])
    """
    read = run(texc, rng, program, {"x": x, "T": t}, {"u": u, "w": w[:, None]})
    np.testing.assert_allclose(read("Y", (3, 2, 4)), np.multiply.outer(np.eye(3, 2), u + x))
    np.testing.assert_allclose(read("z", (1, 5)).ravel(), w + np.trace(t[0]))
