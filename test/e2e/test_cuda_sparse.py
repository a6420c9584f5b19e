"""Sparse operands on a GPU."""

import re

import numpy as np
from gpu_data import assert_close, declare, draw, each_dtype
from sparse_files import write_sparse


def store_sparse(gpu, rng, values):
    """Thins out A, M and X, and returns the names of their files."""
    files = {}
    for name in "AMX":
        stored = rng.random(values[name].shape) < 0.05
        # One slice is far longer than a thread's share, and one is empty.
        stored[3], stored[5] = True, False
        values[name] *= stored
        files[name] = f"{name}.tns"
        write_sparse(gpu.folder / files[name], rng, values[name], stored)
    return files


def declare_sparse(values):
    return re.sub(r"(?m) [AMX]\(.*$", r"\g<0> <Sparse>", declare(values))


@each_dtype
def test_multiplies_sparse_operands(gpu, rng, dtype):
    values = draw(rng, dtype, A=(300, 210), M=(300, 210), X=(90, 50, 61), x=(210,), y=(300,))
    values |= draw(rng, dtype, D=(210, 17), U=(90, 9), V=(50, 9), W=(61, 9))
    files = store_sparse(gpu, rng, values)
    A, M, X, x, y, D, U, V, W = values.values()
    program = declare_sparse(values)
    program += """a = A*x + y; b = A'*y; c = A*D; d = D'*A'; e = y'*A*x; f = (A .* M)*x; g = norm(X)
        h[i,r] = X[i,j,k]*V[j,r]*W[k,r]; p[k,r] = X[i,j,k]*U[i,r]*V[j,r]; q = dense(X)"""
    expected = {"a": A @ x + y, "b": A.T @ y, "c": A @ D, "d": D.T @ A.T, "e": y @ A @ x}
    expected |= {"f": (A * M) @ x, "g": np.linalg.norm(X.ravel()), "q": X}
    expected |= {"h": np.einsum("ijk,jr,kr->ir", X, V, W), "p": np.einsum("ijk,ir,jr->kr", X, U, V)}
    actual = gpu.run(program, values | files, f"--dtype={dtype}")
    for name, array in expected.items():
        assert_close(actual[name], array, dtype)


@each_dtype
def test_keeps_sparse_intermediates(gpu, rng, dtype):
    values = draw(rng, dtype, A=(150, 150), M=(150, 150), X=(40, 30, 21), x=(150,), U=(150, 5))
    values |= draw(rng, dtype, W=(30, 4), z=(21,))
    files = store_sparse(gpu, rng, values)
    A, M, X, x, U, W, z = values.values()
    program = declare_sparse(values) + "IdentityMatrix I(150, 150)\n"
    program += """a = abs(A - M')'*x; b = (A + 3*I)*x; c[i] = A[i,j]*(x[i] - x[j])
        d = (A ./ (abs(U)*abs(U)'))*U; e = norm(A .* (U*U'))
        let Y[r,i,k] = X[i,j,k]*W[j,r]; f[i,r] = abs(Y)[r,i,k]*z[k]
        repeat 3 { x = abs(diag(x)*A)*x/50 }"""
    expected = {"a": abs(A - M.T).T @ x, "b": A @ x + 3 * x, "c": (A * (x[:, None] - x)).sum(1)}
    expected |= {"d": (A / (abs(U) @ abs(U).T)) @ U, "e": np.linalg.norm(A * (U @ U.T))}
    expected["f"] = abs(np.einsum("ijk,jr->irk", X, W)) @ z
    for _ in range(3):
        expected["x"] = x = abs(x[:, None] * A) @ x / 50
    actual = gpu.run(program, values | files, f"--dtype={dtype}")
    for name, array in expected.items():
        assert_close(actual[name], array, dtype)


def test_fits_a_cp_model(gpu, rng):
    values = draw(rng, "f64", A=(9, 9), M=(9, 9), X=(90, 50, 61), U=(90, 5), V=(50, 5), W=(61, 5))
    files = {"X": store_sparse(gpu, rng, values)["X"]}
    del values["A"], values["M"]
    program = """repeat 4 {
          let P[i,r] = X[i,j,k]*V[j,r]*W[k,r]; U = P*pinv((V'*V) .* (W'*W))
          let Q[j,r] = X[i,j,k]*U[i,r]*W[k,r]; V = Q*pinv((U'*U) .* (W'*W))
          let R[k,r] = X[i,j,k]*U[i,r]*V[j,r]; W = R*pinv((U'*U) .* (V'*V))
        }"""
    start = {name: values[name] for name in "VW"}
    actual = gpu.run(declare_sparse(values) + program, start | files)
    X, *factors = values.values()
    for mode in [0, 1, 2] * 4:
        a, b = factors[:mode] + factors[mode + 1 :]
        product = np.einsum("ijk,jr,kr->ir", np.moveaxis(X, mode, 0), a, b)
        factors[mode] = product @ np.linalg.inv((a.T @ a) * (b.T @ b))
    for name, factor in zip("UVW", factors, strict=True):
        assert_close(actual[name], factor, units=10_000)


def test_keeps_large_bands_sparse(gpu, rng):
    n = 900
    values = draw(rng, "f64", A=(n, n), M=(9, 9), X=(9, 9), x=(n,))
    files = {"A": store_sparse(gpu, rng, values)["A"]}
    A, x = values["A"], values["x"]
    T = np.triu(np.tril(rng.standard_normal((n, n)), 1), -2)
    program = declare_sparse({"A": A, "x": x}) + f"Matrix T({n}, {n}) <Banded(2, 1)>\n"
    program += "a = abs(A + T)*x; b = abs(T)'*x"
    assert gpu.explain(program, "--target=cuda")["workspace_bytes"] < n * n
    actual = gpu.run(program, {"T": T, "x": x} | files)
    assert_close(actual["a"], abs(A + T) @ x)
    assert_close(actual["b"], abs(T).T @ x)
