"""Fused and tiled kernels, judged beside NumPy as written, both against extended precision."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from random_programs.rounding import SLACK
from random_programs.scope import TINY_CACHES

DECLARATIONS = """Matrix X(n, d); Matrix Y(m, d); Matrix V(m, c); Matrix S(n, m); Matrix A(d, d)
Matrix N(n, 10); Matrix Z(n, 3); ColumnVector u(n); ColumnVector v(m); ColumnVector w(d); Scalar a
"""


def squares(X, Y):
    return ((X[:, None] - Y) ** 2).sum(2)


def softmax(S):
    E = np.exp(S - S.max(1, keepdims=True))
    return E / E.sum(1, keepdims=True)


def forces(Z, u, **_):
    differences = Z - Z[:, None]
    r2 = (differences**2).sum(2) + 1
    return ((u / (r2 * np.sqrt(r2)))[:, :, None] * differences).sum(1)


def layer_norm(X, w, **_):
    centred = X - X.mean(1, keepdims=True)
    return centred / np.sqrt((centred**2).mean(1, keepdims=True) + 1) * w


def causal(S, V, **_):
    return softmax(np.where(np.tri(*S.shape, dtype=bool), S, -np.inf)) @ V


# Each defines R, and may define T on the way. X, Y and Z have a large mean, and u is badly scaled.
GROUPS = {
    "pairs": {
        "R[i,j] = sqrt(sum[k]((X[i,k] - Y[j,k])^2))": lambda X, Y, **_: np.sqrt(squares(X, Y)),
        "R[j,i] = max[k](abs(X[i,k] - Y[j,k]))": lambda X, Y, **_: abs(Y[:, None] - X).max(2),
        "let T[i,j] = exp(-sum[k]((X[i,k] - Y[j,k])^2)/50); R = T*v": lambda X, Y, v, **_: (
            np.exp(-squares(X, Y) / 50) @ v
        ),
        "let T[i,j] = 1/(a + sum[k]((X[i,k] - Y[j,k])^2)); R = T*V": lambda X, Y, V, a, **_: (
            1 / (a + squares(X, Y)) @ V
        ),
        "R = sum[i](min[j](sum[k]((X[i,k] - Y[j,k])^2)))": lambda X, Y, **_: (
            squares(X, Y).min(1).sum()
        ),
        "R = max[i,j](sum[k]((Z[i,k] - Z[j,k])^2))": lambda Z, **_: squares(Z, Z).max(),
        """let T[i,j] = sum[k]((Z[j,k] - Z[i,k])^2) + 1
        R[i,k] = sum[j](u[j]/(T[i,j]*sqrt(T[i,j]))*(Z[j,k] - Z[i,k]))""": forces,
    },
    "rows": {
        "let T[i,j] = exp(S[i,j] - max[k](S[i,k])); R[i,j] = T[i,j]/sum[k](T[i,k])": (
            lambda S, **_: softmax(S)
        ),
        "R[i,j] = exp(N[i,j] - logsumexp[k](N[i,k]))": lambda N, **_: softmax(N),
        "R[j] = logsumexp[i](S[i,j])": lambda S, **_: np.log(np.exp(S).sum(0)),
        """let T[i,j] = X[i,j] - mean[k](X[i,k])
        R[i,j] = T[i,j]/sqrt(mean[k](T[i,k]^2) + 1)*w[j]""": layer_norm,
        "R[i] = prod[j](1 + S[i,j]/99)": lambda S, **_: (1 + S / 99).prod(1),
        "R = sum[i,j](u[i]*tanh(S[i,j] + v[j]))": lambda S, u, v, **_: (
            u[:, None] * np.tanh(S + v)
        ).sum(),
        "R[i,j] = a*S[i,j] - abs(u[i] - v[j])^a": lambda S, u, v, a, **_: (
            a * S - abs(u[:, None] - v) ** a
        ),
    },
    "products": {
        "R[n] = X[n,i]*A[i,j]*X[n,j]": lambda X, A, **_: (X @ A * X).sum(1),
        "R[n] = S[n,i]*tanh(v[i] - 2*v[j])*S[n,j]": lambda S, v, **_: (
            S @ np.tanh(v[:, None] - 2 * v) * S
        ).sum(1),
        "R = S'*(S*v) - a*v": lambda S, v, a, **_: S.T @ (S @ v) - a * v,
        "R = S'*(sigmoid(S*v) - u)": lambda S, u, v, **_: S.T @ (1 / (1 + np.exp(-S @ v)) - u),
        "R[i,j] = max(sum[k](S[i,k]*V[k,j]) + u[i], 0)": lambda S, V, u, **_: np.maximum(
            S @ V + u[:, None], 0
        ),
        "R = tanh(S*V)'*abs(S)": lambda S, V, **_: np.tanh(S @ V).T @ abs(S),
        "R = 1e-30*norm(1e30*(abs(S*V) - 1))": lambda S, V, **_: np.linalg.norm(abs(S @ V) - 1),
        "R = exp(N*N'/9)*u": lambda N, u, **_: np.exp(N @ N.T / 9) @ u,
        """let T[i,j] = exp(S[i,j] - max[k<=i](S[i,k]))
        R[i,c] = sum[j<=i](T[i,j]*V[j,c])/sum[j<=i](T[i,j])""": causal,
    },
}
SIZES = {"n": 331, "m": 203, "d": 37, "c": 11}
SMALL_CACHES = [*TINY_CACHES, "--machine=l3_bytes=1e5"]
SETTINGS = {
    "usual": ("=", SIZES, []),
    "by rows": ("=", SIZES, ["--layout=row", "--machine=l2_bytes=4096", "--machine=l3_bytes=4e5"]),
    "single": ("~", SIZES | {"d": 300}, ["--dtype=f32", "--machine=l2_bytes=16384"]),
    "tiny caches": ("=", {"n": 67, "m": 130, "d": 2, "c": 5}, SMALL_CACHES),
    "run-time sizes": ("~", SIZES, ["--layout=row", *SMALL_CACHES]),
    "single, in blocks": ("~", SIZES, ["--dtype=f32", *SMALL_CACHES]),
    "far smaller": ("~", {"n": 3, "m": 1, "d": 5, "c": 2}, ["--size=n=9000", "--size=m=700"]),
}


def write(group, relation, sizes):
    lines = [f"{name} {relation} {size}" for name, size in sizes.items()] + [DECLARATIONS]
    for number, text in enumerate(GROUPS[group]):
        lines.append(text.replace("R", f"R{number}").replace("T", f"T{number}"))
    return "\n".join(lines)


def draw(rng, dtype, n, m, d, c):
    shapes = {"X": (n, d), "Y": (m, d), "V": (m, c), "S": (n, m), "A": (d, d), "N": (n, 10)}
    shapes |= {"Z": (n, 3), "u": n, "v": m, "w": d}
    values = {name: rng.standard_normal(shape) for name, shape in shapes.items()}
    for name in "XYZ":
        values[name] += 1e6 if dtype == np.float64 else 1e3
    values["u"] *= np.geomspace(1e-6, 1e6, n)
    return {name: value.astype(dtype) for name, value in values.items()} | {"a": dtype(1.5)}


def used(program, values):
    statements = program.partition(DECLARATIONS)[2]
    words = set("".join(c if c.isalnum() else " " for c in statements).split())
    return {name: value for name, value in values.items() if name in words}


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize("group", GROUPS)
def test_is_as_accurate_as_written(texc, rng, group, setting):
    relation, sizes, options = SETTINGS[setting]
    dtype = np.float32 if "--dtype=f32" in options else np.float64
    program = write(group, relation, sizes)
    steps = texc.explain(program, *options)["steps"]
    assert "fused" in {step["kernel"] for step in steps}
    assert SMALL_CACHES[-1] not in options or any("blocks of" in step["reason"] for step in steps)
    values = draw(rng, dtype, **sizes)
    outputs = texc.run(program, used(program, values), *options)
    extended = {name: value.astype(np.longdouble) for name, value in values.items()}
    for number, (text, formula) in enumerate(GROUPS[group].items()):
        reference = formula(**extended)
        written = np.linalg.norm(formula(**values) - reference)
        allowed = SLACK * max(written, np.finfo(dtype).eps * np.linalg.norm(reference))
        assert np.linalg.norm(outputs[f"R{number}"] - reference) <= allowed, text


@pytest.mark.parametrize("layout", ["column", "row"])
def test_maxima_keep_nans_and_infinities(texc, rng, layout):
    S = rng.standard_normal((300, 170))
    S[5, 0] = S[77, 169] = S[299, 64] = np.nan
    S[9], S[10, 3] = -np.inf, np.inf
    program = "Matrix S(300, 170); r[i] = max[j](S[i,j]); c[j] = min[i](2*S[i,j]); s = max(S)"
    outputs = texc.run(program, {"S": S}, f"--layout={layout}")
    assert_array_equal(outputs["r"], S.max(1))
    assert_array_equal(outputs["c"], 2 * S.min(0))
    assert np.isnan(outputs["s"])


@pytest.mark.parametrize("layout", ["column", "row"])
def test_long_single_sums_do_not_drift(texc, layout):
    program = """n ~ 1000000; Matrix X(n, 3); ColumnVector c(3)
    v[j] = sum[i]((X[i,j] - c[j])^2); s = sum[i,j](abs(X[i,j] - c[j])); g = X'*tanh(X*c)"""
    X, c = np.full((3000017, 3), 0.7, np.float32), np.array([0.1, 0.2, 0.3], np.float32)
    outputs = texc.run(program, {"X": X, "c": c}, "--dtype=f32", f"--layout={layout}")
    x, c = X[0].astype(float), c.astype(float)
    assert_allclose(outputs["v"], len(X) * (x - c) ** 2, rtol=1e-5)
    assert_allclose(outputs["s"], len(X) * abs(x - c).sum(), rtol=1e-5)
    assert_allclose(outputs["g"], len(X) * x * np.tanh(x @ c), rtol=1e-4)


def test_empty_operands(texc):
    program = """n ~ 5000; m ~ 3000; Matrix S(n, m); ColumnVector v(m)
    r[j] = max[i](S[i,j] + v[j]); g = S'*(S*v); s = sum[i,j](exp(S[i,j] - v[j]))"""
    values = {"S": np.zeros((0, 4)), "v": np.ones(4)}
    outputs = texc.run(program, values, "--size=n=5000", "--size=m=3000")
    assert_array_equal(outputs["r"], np.full(4, -np.inf))
    assert_array_equal(outputs["g"], np.zeros(4))
    assert outputs["s"] == 0


def test_an_update_reads_the_old_values(texc, rng):
    program = """Matrix X(150, 150)
    repeat 2 { X[i,j] = X[i,j] - X[j,i]/4 + mean[k](abs(X[i,k] - X[k,j])) }"""
    X = rng.standard_normal((150, 150))
    actual = texc.run(program, {"X": X}, *TINY_CACHES)["X"]
    for _ in range(2):
        X = X - X.T / 4 + abs(X[:, :, None] - X).mean(1)
    assert_allclose(actual, X, rtol=1e-12, atol=1e-13)


def test_partial_sums_do_not_depend_on_the_threads(texc, rng):
    program = "Matrix S(40009, 90); ColumnVector v(90); g = S'*(S*v); s = sum(tanh(S*v))"
    assert any("blocks of" in step["reason"] for step in texc.explain(program)["steps"])
    values = {"S": rng.standard_normal((40009, 90)), "v": rng.standard_normal(90)}
    results = []
    for threads in "13":
        texc.environment["OMP_NUM_THREADS"] = threads
        results.append(texc.run(program, values))
    for name in "gs":
        assert_array_equal(results[0][name], results[1][name])


@pytest.mark.parametrize("layout", ["column", "row"])
@pytest.mark.parametrize(
    "statements",
    [
        "D[i,j] = sqrt(sum[k]((X[i,k] - X[j,k])^2))",
        "let K[i,j] = exp(-sum[k]((X[i,k] - X[j,k])^2)); y = K*v",
        "let K[i,j] = exp(-sum[k]((X[i,k] - X[j,k])^2)); Z = K*Y",
        "y = exp(X*X')*v",
        "s = norm(exp(X*Y') - 1)",
        "let P[i,j] = exp(-sum[k]((X[i,k] - Y[j,k])^2)); a = P*v; b = P'*v",
        "let S = X*Y'; let E[i,j] = exp(S[i,j] - max[k](S[i,k])); O = inv(diag(E*ones(n)))*E*Y",
        "let S = X*X'; let P[i,j] = exp(S[i,j] - logsumexp[k](S[i,k])); O = P*Y",
    ],
)
def test_pairs_are_never_stored(texc, statements, layout):
    program = f"n ~ 20000; Matrix X(n, 50); Matrix Y(n, 50); ColumnVector v(n)\n{statements}"
    assert texc.explain(program, f"--layout={layout}")["workspace_bytes"] < 16 << 20
