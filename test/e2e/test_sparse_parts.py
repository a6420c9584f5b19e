"""Slices of sparse operands, and sparse matrices of blocks."""

import numpy as np
import pytest
import scipy.io
import scipy.sparse as sp
from numpy.testing import assert_allclose
from scipy.sparse.linalg import spsolve
from sparse_files import read_sparse, write_sparse
from test_llvm import check

PARTS = """
    Matrix A(m, n) <{format}>; Tensor T(m, n, 3) <Sparse>; ColumnVector x(n); ColumnVector d(m)
    inner = A[2:m,3:n]
    every_other = A[1:2:7,:]*x
    row = A[end,:]*x + A[2,3]
    column = d + A[:,2]
    face = T[:,:,2] + A
    joined = [A, diag(d); x', 0]
    filled = x*x'; filled[1:2,:] = A[3:4,:]
    let fixed = A; fixed[1,:] = 0; fixed[1,1] = 2
    changed = fixed
    rows = A[2:5,:]; columns = tanh(A[:,3:n]); line = A[3,:]
    batches = zeros(n); for t = 1:3 {{ batches += A[3*t-2:3*t,:]'*(A[3*t-2:3*t,:]*x) }}
    twice = (A + A)[2:m,:][2:4,:]*x
    below = tril(A, -1)
    above = triu(A')*d + tril(A, 3)'*d
"""


def draw_parts(rng):
    A = rng.standard_normal((9, 13)) * (rng.random((9, 13)) < 0.4)
    T = rng.standard_normal((9, 13, 3)) * (rng.random((9, 13, 3)) < 0.2)
    x, d = rng.standard_normal(13), rng.standard_normal(9)
    return {"A": A, "T": T, "x": x, "d": d}, {
        "inner": A[1:, 2:],
        "every_other": A[:7:2] @ x,
        "row": A[-1] @ x + A[1, 2],
        "column": d + A[:, 1],
        "face": T[:, :, 1] + A,
        "joined": np.block([[A, np.diag(d)], [x, np.zeros(9)]]),
        "filled": np.vstack([A[2:4], np.outer(x[2:], x)]),
        "changed": np.vstack([2 * np.eye(13)[0], A[1:]]),
        "rows": A[1:5],
        "columns": np.tanh(A[:, 2:]),
        "line": A[2],
        "batches": A.T @ A @ x,
        "twice": 2 * A[2:5] @ x,
        "below": np.tril(A, -1),
        "above": (np.triu(A.T) + np.tril(A, 3).T) @ d,
    }


@pytest.mark.parametrize(
    ("sizes", "format"),
    [("m = 9; n = 13", "CSR"), ("m ~ 900; n ~ 1300", "CSC"), ("m = 9; n ~ 13", "HiCOO")],
)
def test_parts_against_numpy(texc, rng, sizes, format):
    values, expected = draw_parts(rng)
    for name in "AT":
        write_sparse(texc.folder / f"{name}.tns", rng, values[name], values[name] != 0)
        values[name] = f"{name}.tns"
    outputs = texc.run(sizes + PARTS.format(format=format), values)
    stored = {path.stem: path for path in texc.folder.glob("out/*") if path.suffix != ".npy"}
    assert stored.keys() == {
        "inner",
        "face",
        "joined",
        "changed",
        "below",
        "rows",
        "columns",
        "line",
    }
    outputs |= {name: read_sparse(path, expected[name].shape) for name, path in stored.items()}
    for name, value in expected.items():
        assert_allclose(outputs[name], value, atol=1e-14, err_msg=name)


def test_parts_through_llvm(texc, rng):
    check(texc, "m = 9; n = 13" + PARTS.format(format="CSR"), *draw_parts(rng))


def test_a_large_saddle_point_stays_sparse(texc, rng):
    program = """
        n ~ 200000; m ~ 50000
        Matrix B(m, n) <Sparse>; Matrix H(n, n) <Sparse, SPD>; ColumnVector f(n); ColumnVector g(m)
        z = inv([H, B'; B, 0])*[f; g]
        nearest = (inv([I, B'; B, 0])*[f; g])[1:n]
    """
    assert texc.explain(program)["workspace_bytes"] < 1e10
    n, m = 40000, 9999
    H = sp.diags([-1, 2.5, -1], [-1, 0, 1], (n, n))
    B = sp.diags([1e3, -2e3], [0, 1], (n, n)).tocsr()[: 4 * m : 4]
    scipy.io.mmwrite(texc.folder / "H.mtx", H)
    scipy.io.mmwrite(texc.folder / "B.mtx", B)
    f, g = rng.standard_normal(n), rng.standard_normal(m)
    outputs = texc.run(program, {"H": "H.mtx", "B": "B.mtx", "f": f, "g": g})
    first, second = (
        spsolve(sp.bmat([[corner, B.T], [B, None]], "csc"), np.r_[f, g])
        for corner in (H, sp.eye(n))
    )
    assert_allclose(outputs["z"], first, atol=1e-11)
    assert_allclose(outputs["nearest"], second[:n], atol=1e-11)


def test_a_sparse_block_with_a_dense_border_is_eliminated(texc, rng):
    program = """
        n ~ 20000; Matrix B(3, n); Matrix H(n, n) <Sparse, SPD>; ColumnVector f(n + 3)
        z = inv([H, B'; B, 0])*f
    """
    assert texc.explain(program)["guard_flops"] > 0
    H = sp.diags([-1, 2.5, -1], [-1, 0, 1], (3000, 3000))
    scipy.io.mmwrite(texc.folder / "H.mtx", H)
    B, f = rng.standard_normal((3, 3000)), rng.standard_normal(3003)
    expected = spsolve(sp.bmat([[H, B.T], [B, None]], "csc"), f)
    assert_allclose(texc.run(program, {"H": "H.mtx", "B": B, "f": f})["z"], expected, atol=1e-11)


def test_symmetric_gauss_and_seidel_by_triangles(texc, rng):
    program = """
        n ~ 300; Matrix T(n, n) <Sparse>; ColumnVector b(n*n)
        let A = kron(eye(n), T) + kron(T, eye(n))
        x = inv(triu(A))*(diag(A) .* (inv(tril(A))*b))
    """
    assert texc.explain(program)["workspace_bytes"] < 1e9
    T = sp.diags([-1, 4.0, -2], [-1, 0, 1], (50, 50))
    scipy.io.mmwrite(texc.folder / "T.mtx", T)
    A, b = sp.kronsum(T, T), rng.standard_normal(2500)
    x = texc.run(program, {"T": "T.mtx", "b": b})["x"]
    assert_allclose(sp.tril(A) @ (sp.triu(A) @ x / A.diagonal()), b, atol=1e-13)


def test_a_sweep_of_gauss_and_seidel_reads_each_row_once(texc, rng):
    program = """
        n ~ 1000; Matrix A(n, n) <CSR>; ColumnVector b(n)
        x = zeros(n)
        for t = 1:n { x[t] += (b[t] - A[t,:]*x)/A[t,t] }
    """
    A = sp.diags([-1, 4.0, -2], [-7, 0, 1], (30000, 30000))
    scipy.io.mmwrite(texc.folder / "A.mtx", A)
    b = rng.standard_normal(30000)
    x = texc.run(program, {"A": "A.mtx", "b": b})["x"]
    assert_allclose(sp.tril(A) @ x, b, atol=1e-13)
    beyond = program.replace("A[t,t]", "A[t,t+1]").replace("n ~ 1000;", "n ~ 1000; m ~ 1000;")
    beyond = beyond.replace("A(n, n)", "A(n, m)").replace("zeros(n)", "zeros(m)")
    assert "A[t,t + 1] is out of range" in texc.refuse(beyond, {"A": "A.mtx", "b": b})
