"""Batches on a GPU: many small problems, for the batched routines, and a few large ones."""

import numpy as np
import pytest
from gpu_data import DTYPES, assert_close, declare, draw, each_dtype
from hard_data import graded, inv, spd


def each_problem(function, *tensors):
    """The results of `function` on the parts along the last mode, stacked along that again."""
    parts = zip(*(np.moveaxis(tensor, -1, 0) for tensor in tensors), strict=True)
    return np.stack([function(*each) for each in parts], -1)


def run_as_batches(gpu, program, values, *options):
    source = gpu(gpu.write(program), "--target=cuda", *options).stdout
    assert "texc::cuda::Batch" in source
    return gpu.run(program, values, *options)


@each_dtype
@pytest.mark.parametrize(
    "n, count, layout", [(5, 301, "column"), (40, 9, "row"), (150, 3, "column")]
)
def test_solves_and_multiplies(gpu, rng, dtype, n, count, layout):
    values = draw(rng, dtype, A=(n, n, count), B=(n, 3, count), y=(n, count), w=(count,))
    values["A"] += np.eye(n)[::-1, :, None] * 4 * np.ceil(np.sqrt(n))
    values["A"] = values["A"].astype(DTYPES[dtype]).astype(float)
    declarations = (
        declare(values) + f"Tensor S({n}, {n}, {count}) <SPD>; Matrix M({n}, {n}) <SPD>\n"
    )
    S = np.stack([spd(rng, n, 10) for _ in range(count + 1)], -1).astype(DTYPES[dtype])
    values |= {"S": S[..., 1:].astype(float), "M": S[..., 0].astype(float)}
    M = values["M"]
    formulas = {
        "x[:,b] = inv(S[:,:,b])*y[:,b]": lambda A, B, y, w, S: inv(S) @ y,
        "X[:,:,b] = w[b]*M*inv(A[:,:,b])*B[:,:,b]": lambda A, B, y, w, S: w * M @ inv(A) @ B,
        "G[:,:,b] = B[:,:,b]'*inv(S[:,:,b] + M)*B[:,:,b]": lambda A, B, y, w, S: (
            B.T @ inv(S + M) @ B
        ),
        "V[:,:,b] = inv(S[:,:,b])": lambda A, B, y, w, S: inv(S),
        "d[b] = norm(inv(A[:,:,b])'*y[:,b]) + logdet(S[:,:,b])": lambda A, B, y, w, S: (
            np.linalg.norm(inv(A).T @ y) + np.linalg.slogdet(S)[1]
        ),
        "z[:,b] = exp(chol(S[:,:,b])*y[:,b])/max(y[:,b].^2)": lambda A, B, y, w, S: (
            np.exp(np.linalg.cholesky(S) @ y) / (y**2).max()
        ),
        "P[:,:,b] = pinv(B[:,:,b])": lambda A, B, y, w, S: inv(B.T @ B) @ B.T,
    }
    options = f"--dtype={dtype}", f"--layout={layout}"
    actual = run_as_batches(gpu, declarations + "\n".join(formulas), values, *options)
    for formula, function in formulas.items():
        expected = each_problem(function, *(values[name] for name in "ABywS"))
        assert_close(actual[formula[0]], expected, dtype)


@pytest.mark.parametrize("m, count", [(7, 200), (50, 20), (600, 30), (200, 2)])
def test_factors_each_problem(gpu, rng, m, count):
    A = np.stack([graded(rng, m, 4, 1e7) * 10.0 ** rng.integers(-50, 50) for _ in range(count)], -1)
    outputs = f"""Tensor P({m}, 4, {count}); Tensor W({m}, 4, {count})
        Matrix s(4, {count}); Matrix w({m}, {count})
        for t = 1:{count} {{
          let Q, R = qr(A[:,:,t]); P[:,:,t] = Q*R
          let U, d, V = svd(A[:,:,t]); s[:,t] = d; W[:,:,t] = U*diag(d)*V'
          let e, Z = eigh(A[:,:,t]*A[:,:,t]'); w[:,t] = e
        }}"""
    actual = run_as_batches(gpu, declare({"A": A}) + outputs, {"A": A})
    for t in range(count):
        part = A[..., t]
        assert_close(actual["P"][..., t], part)
        assert_close(actual["W"][..., t], part)
        assert_close(actual["s"][:, t], np.linalg.svd(part, compute_uv=False))
        assert_close(actual["w"][:, t], np.linalg.eigvalsh(part @ part.T))


def test_positions_move_at_any_rate(gpu, rng):
    values = draw(rng, "f64", A=(4, 4, 90), y=(4, 90), z=(200,), u=(4, 90), v=(4, 90), w=(4, 90))
    values["A"] += 9 * np.eye(4)[..., None]
    values |= draw(rng, "f64", B=(4, 4, 90, 3))
    program = """for t = 2:90 { u[:,t] = inv(A[:,:,t])*y[:,t-1] }
        for t = 90:-2:2 { v[:,t] = A[:,:,t]*inv(A[:,:,91-t])*z[2*t:2*t+3] }
        w[1:3,b] = inv(A[1:3,1:3,b])*y[2:4,b]
        x[:,a,b] = inv(B[:,:,a,b] + A[:,:,a])*y[:,a]"""
    source = gpu(gpu.write(declare(values) + program), "--target=cuda").stdout
    assert source.count("texc::cuda::Batch") == 4
    actual = gpu.run(declare(values) + program, values)
    A, y, z, u, v, w, B = (array.T for array in values.values())
    A, B = A.mT, B.mT
    u[1:] = np.linalg.solve(A[1:], y[:-1, :, None])[..., 0]
    for t in range(1, 90, 2):
        v[t] = A[t] @ np.linalg.solve(A[89 - t], z[2 * t + 1 : 2 * t + 5])
    w[:, :3] = np.linalg.solve(A[:, :3, :3], y[:, 1:, None])[..., 0]
    x = np.linalg.solve(B + A, y[None, :, :, None])[..., 0]
    for name, array in {"u": u, "v": v, "w": w, "x": x}.items():
        assert_close(actual[name], array.T)


@pytest.mark.parametrize("n, count", [(3, 50), (200, 3)])
def test_a_nan_stays_in_its_own_problem(gpu, rng, n, count):
    A = rng.standard_normal((n, n, count)) / np.sqrt(n)
    A[0, 0, 1] = A[n - 1, 1, 2] = np.nan
    program = declare({"A": A}) + "d[b] = det(A[:,:,b])"
    actual = run_as_batches(gpu, program, {"A": A}, "--unchecked")["d"]
    assert list(np.flatnonzero(np.isnan(actual))) == [1, 2]
    assert_close(actual[0], np.linalg.det(A[..., 0]), units=1e5)


SOLVE = "N ~ 1000\nTensor A(3, 3, N) <{}>; Matrix y(3, N)\nx[:,b] = inv(A[:,:,b])*y[:,b]"


def draw_many(rng):
    """More problems than one grid takes, by one."""
    root = rng.standard_normal((2 * 65535 + 1, 3, 3))
    return root @ root.transpose(0, 2, 1) + np.eye(3), rng.standard_normal((len(root), 3))


@pytest.mark.parametrize("properties", ["", "SPD"])
def test_takes_any_number_of_problems(gpu, rng, properties):
    A, y = draw_many(rng)
    actual = run_as_batches(gpu, SOLVE.format(properties), {"A": A.T, "y": y.T})
    assert_close(actual["x"], np.linalg.solve(A, y[..., None])[..., 0].T)


@pytest.mark.parametrize(
    "properties, complaint", [("", "singular"), ("SPD", "not positive definite")]
)
def test_names_the_first_problem_that_fails(gpu, rng, properties, complaint):
    A, y = draw_many(rng)
    A[[70_000, 70_001, 99_000]] = 1
    said = gpu.refuse(SOLVE.format(properties), {"A": A.T, "y": y.T}, "--unchecked")
    assert f"A[:,:,b] is {complaint}, in problem 70001 of the batch" in said
