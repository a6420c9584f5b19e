"""Dense programs on a GPU, at sizes beyond one block of threads."""

import re

import numpy as np
import pytest
from gpu_data import DTYPES, assert_close, declare, draw, each_dtype
from hard_data import Case, graded, inv, logdet, spd
from scipy.special import erf, expit, logsumexp, softmax
from test_guards import FELL_BACK, GUARDS


@each_dtype
def test_permutes_tensors_of_any_shape(gpu, rng, dtype):
    shapes = [
        (2,) * 15,
        (3, 1500, 5),
        (67, 33, 130),
        (1, 40, 1, 9),
        (2051, 3, 7),
        (7, 5, 3, 11, 2, 9),
    ]
    shapes += [tuple(rng.choice([2, 5, 16, 24, 37, 72], 4)) for _ in range(10)]
    values = draw(rng, dtype, **{f"A{n}": shape for n, shape in enumerate(shapes)})
    program, expected = declare(values), {}
    for name, array in list(values.items()):
        letters = list("abcdefghijklmno"[: array.ndim])
        for copy in range(3):
            order = rng.permutation(array.ndim)
            result = f"{name}_{copy}[{','.join(np.array(letters)[order])}]"
            program += f"{result} = {copy + 1}*{name}[{','.join(letters)}]\n"
            expected[f"{name}_{copy}"] = (copy + 1) * array.transpose(order)
    actual = gpu.run(program, values, f"--dtype={dtype}", "--strategy=ttgt")
    for name, array in expected.items():
        assert np.array_equal(actual[name], array.astype(DTYPES[dtype])), name


CONTRACTIONS = ["ika,kjd->adij", "bik,bkj->bij", "abk,kc->abc", "akb,kc->acb", "kal,lkb->ab"]
CONTRACTIONS += ["dbka,kc->abcd", "dlka,kjbc->abcdlj", "ak,bkc->cba", "aib,ib->ba", "ikl,lk->i"]
CONTRACTIONS += ["kai,kdc->acid", "jadl,djk->lka", "ai,kc->akic"]


@each_dtype
@pytest.mark.parametrize("strategy", ["auto", "log", "ttgt", "gett", "loops"])
def test_contracts_with_each_strategy(gpu, rng, strategy, dtype):
    extents = {"a": 37, "b": 6, "c": 19, "d": 5, "i": 70, "j": 3, "k": 41, "l": 8}
    statements, values, expected = "", {}, {}
    for n, rule in enumerate(CONTRACTIONS[2:5] if strategy == "log" else CONTRACTIONS):
        a, b, c = re.split(",|->", rule)
        shapes = zip((f"A{n}", f"B{n}", f"C{n}"), (a, b, c), strict=True)
        values |= draw(rng, dtype, **{name: [extents[i] for i in t] for name, t in shapes})
        left, right, result = (",".join(each) for each in (a, b, c))
        product, old = np.einsum(rule, values[f"A{n}"], values[f"B{n}"]), values[f"C{n}"]
        statements += f"C{n}[{result}] = 3*A{n}[{left}]*B{n}[{right}] - {n % 2}*C{n}[{result}]\n"
        expected[f"C{n}"] = 3 * product - n % 2 * old
    options = f"--dtype={dtype}", f"--strategy={strategy}"
    actual = gpu.run(declare(values) + statements, values, *options)
    for name, array in expected.items():
        assert_close(actual[name], array, dtype, units=20)


@each_dtype
def test_long_sums_keep_their_digits(gpu, rng, dtype):
    values = draw(rng, dtype, X=(3, 400_001), Y=(300_007, 2), T=(40, 700, 33))
    values = {name: (a + 100).astype(DTYPES[dtype]).astype(float) for name, a in values.items()}
    X, Y, T = values.values()
    program = "a[i] = X[i,j]; b[j] = Y[i,j]; c[j] = T[i,j,k]; d[i,k] = T[i,j,k]; e = T[i,j,k]\n"
    program += "f = norm(X); g = column_norms(Y)"
    expected = {"a": X.sum(1), "b": Y.T.copy().sum(1), "c": T.sum((0, 2)), "d": T.sum(1)}
    expected |= {"e": T.sum(), "f": np.sqrt((X * X).sum()), "g": np.sqrt((Y * Y).T.copy().sum(1))}
    actual = gpu.run(declare(values) + program, values, f"--dtype={dtype}")
    for name, array in expected.items():
        assert_close(actual[name], array, dtype, units=20)


@each_dtype
def test_maps_large_arrays(gpu, rng, dtype):
    values = draw(rng, dtype, A=(1031, 1045), B=(1045, 1031), T=(3, 7, 50_021), x=(1_100_003,))
    A, B, T, x = values.values()
    program = """Matrix S(1031, 1031) <Symmetric>
        C = A - 2*B'; D = B'; U[k,i,j] = abs(T[i,j,k]); E = abs(S); x = x + x.*x"""
    S = np.tril(A[:, :1031]) + np.tril(A[:, :1031], -1).T
    actual = gpu.run(declare(values) + program, values | {"S": S}, f"--dtype={dtype}")
    expected = {"C": A - 2 * B.T, "D": B.T, "U": abs(T).transpose(2, 0, 1), "E": abs(S)}
    for name, array in (expected | {"x": x + x * x}).items():
        assert_close(actual[name], array, dtype, units=2)


def test_norms_neither_overflow_nor_underflow(gpu, rng):
    x = rng.standard_normal(5000)
    values = {"x": 1e250 * x, "y": 1e-250 * x}
    actual = gpu.run(declare(values) + "a = norm(x); b = norm(y)", values)
    assert_close(actual["a"] / 1e250, np.linalg.norm(x))
    assert_close(actual["b"] * 1e250, np.linalg.norm(x))


def weighted_rows(rng, rows, columns):
    """Large rows that have zeros where the first pivots would be, if rows were sorted by size."""
    X = rng.standard_normal((rows, columns))
    X[-20:] *= 1e9
    X[-20:, :40] = 0
    return X


HARD = {
    "lu": lambda rng, n: Case(
        f"Matrix A({n}, {n}); Matrix B({n}, 70)\nY = inv(A)*B",
        lambda A, B: inv(A) @ B,
        {"A": graded(rng, n, n, 1e9), "B": rng.standard_normal((n, 70))},
    ),
    "cholesky": lambda rng, n: Case(
        f"Matrix S({n}, {n}) <SPD>\nY = inv(S)", lambda S: inv(S), {"S": spd(rng, n, 1e9)}
    ),
    "single": lambda rng, n: Case(
        f"Matrix S({n}, {n}) <SPD, RowMajor>; Matrix B(50, {n})\nY = B*inv(S)*B'",
        lambda S, B: B @ inv(S) @ B.T,
        {"S": spd(rng, n, 1e3), "B": rng.standard_normal((50, n))},
        dtype=np.float32,
    ),
    "indefinite": lambda rng, n: Case(
        f"Matrix S({n}, {n}) <Symmetric>\nY = logdet(S)",
        lambda S: logdet(S),
        {"S": (A := graded(rng, n, n, 1e4)) + A.T},
    ),
    "pinv": lambda rng, n: Case(
        f"Matrix A(90, {n})\nY = pinv(A)",
        lambda A: A.T @ inv(A @ A.T),
        {"A": graded(rng, 90, n, 30)},
    ),
    "joseph": lambda rng, n: Case(
        f"Matrix K({n}, 9); Matrix H(9, {n}); Matrix P({n}, {n}); IdentityMatrix I({n}, {n})\n"
        "Y = (I - K*H)*P*(I - K*H)'",
        lambda K, H, P: (np.eye(n) - K @ H) @ P @ (np.eye(n) - K @ H).T,
        {"K": (1 - 2.0**-30) * np.eye(n, 9), "H": np.eye(9, n), "P": rng.standard_normal((n, n))},
        part=lambda Y: Y[:9],
    ),
}


@pytest.mark.parametrize("name", HARD)
def test_is_accurate_on_hard_data(gpu, rng, name):
    case = HARD[name](rng, 301)
    assert case.error(case.run(gpu)[0]) <= case.allowed_error()


@pytest.mark.parametrize("layout", ["column", "row"])
def test_multiplies_by_large_triangles(gpu, rng, layout):
    A, B = draw(rng, "f64", A=(2100, 2100), B=(2100, 37)).values()
    L, U = np.tril(A), np.triu(A)
    program = """Matrix L(2100, 2100) <LowerTriangular>; Matrix U(2100, 2100) <UpperTriangular>
        Matrix B(2100, 37); X = 2*L*B; Y = B'*U*L"""
    actual = gpu.run(program, {"L": L, "U": U, "B": B}, f"--layout={layout}")
    assert_close(actual["X"], 2 * L @ B)
    assert_close(actual["Y"], B.T @ U @ L)


def test_least_squares_keeps_small_rows_beside_large_ones(gpu, rng):
    X, b = weighted_rows(rng, 700, 300), rng.standard_normal(300)
    y = (X.astype(np.longdouble) @ b).astype(float)
    program = "Matrix X(700, 300) <FullRank>; ColumnVector y(700)\nb = inv(X'*X)*X'*y"
    assert_close(gpu.run(program, {"X": X, "y": y}, "--accuracy=stable")["b"], b, units=2000)


@pytest.mark.parametrize("is_hard", [False, True])
@pytest.mark.parametrize("name", GUARDS)
def test_guards_fall_back_only_on_hard_data(gpu, rng, name, is_hard):
    test, make = GUARDS[name]
    case = make(rng, is_hard)
    result, said = case.run(gpu)
    assert case.error(result) <= case.allowed_error()
    # A GPU takes no square root that would need pivots.
    assert (FELL_BACK in said) == (is_hard and test != "expectFactor")


@pytest.mark.parametrize(
    "properties, rank, complaint",
    [
        ("", 199, "A is singular"),
        ("SPD", 199, "A is not positive definite"),
        ("Tridiagonal", 0, "A is singular"),
        ("LowerTriangular", 0, "A is singular"),
    ],
)
def test_names_the_matrix_that_cannot_be_inverted(gpu, rng, properties, rank, complaint):
    factor = rng.standard_normal((200, rank))
    program = f"Matrix A(200, 200) <{properties}>; ColumnVector b(200)\nx = inv(A)*b"
    said = gpu.refuse(program, {"A": factor @ factor.T, "b": np.ones(200)}, "--unchecked")
    assert re.search(f"program.texc:2:.*error: {complaint}", said), said


def test_solves_with_banded_matrices(gpu, rng):
    n = 500
    offset = np.subtract.outer(np.arange(n), np.arange(n))
    A = np.where((offset <= 40) & (offset >= -3), rng.standard_normal((n, n)), 0) + 6 * np.eye(n)
    A[[7, 8]] = np.where(abs(offset[[7, 8]]) <= 2, A[[8, 7]], 0)
    S = np.where(abs(offset) <= 9, spd(rng, n), 0) + np.eye(n)
    B = rng.standard_normal((n, 45))
    program = f"""Matrix A({n}, {n}) <Banded(40, 3)>; Matrix S({n}, {n}) <Banded(9, 9), SPD>
        Matrix B({n}, 45); X = inv(A)*B; Y = inv(A')*S*B; Z = inv(S)*B; d = logdet(A)"""
    actual = gpu.run(program, {"A": A, "S": S, "B": B})
    expected = {"X": inv(A) @ B, "Y": inv(A.T) @ S @ B, "Z": inv(S) @ B, "d": logdet(A)}
    for name, array in expected.items():
        assert_close(actual[name], array, units=100 * np.linalg.cond(A))


def test_iterates_on_scalars_that_stay_on_the_device(gpu, rng):
    A, b = spd(rng, 400, 50), rng.standard_normal(400)
    program = """Matrix A(400, 400) <SPD>; ColumnVector b(400); ColumnVector x(400); Scalar count
        r = b - A*x; p = r
        repeat 400 {
          let q = A*p; let before = r'*r; let alpha = before/(p'*q)
          x += alpha*p; r -= alpha*q; p = r + (r'*r)/before*p; count += 1
        } until norm(r) < 1e-12"""
    actual = gpu.run(program, {"A": A, "b": b, "x": np.zeros(400), "count": 0})
    assert_close(actual["x"], inv(A) @ b, units=5000)
    assert 20 < actual["count"] < 200


@each_dtype
def test_fuses_maps_and_reductions(gpu, rng, dtype):
    values = draw(rng, dtype, X=(700, 3), Y=(901, 3), Z=(130, 2100), T=(50, 7, 300))
    X, Y, Z, T = values.values()
    program = """K[i] = sum[j](exp(-sum[k]((X[i,k] - Y[j,k])^2)/2))
        near[j] = min[i](max[k](abs(X[i,k] - Y[j,k])))
        P[i,j] = exp(Z[i,j] - logsumexp[k](Z[i,k])); top = max(T); m[j] = max[i,k](T[i,j,k])
        p[i,k] = prod[j](T[i,j,k]); l[j] = logsumexp[i](Z[i,j])
        w = sum(where(Z > 0.5, erf(Z), sigmoid(Z)))"""
    apart = X[:, None] - Y
    expected = {"K": np.exp(-(apart**2).sum(2) / 2).sum(1), "near": abs(apart).max(2).min(0)}
    expected |= {"P": softmax(Z, 1), "top": T.max(), "m": T.max((0, 2)), "p": T.prod(1)}
    expected |= {"w": np.where(Z > 0.5, erf(Z), expit(Z)).sum(), "l": logsumexp(Z, 0)}
    actual = gpu.run(declare(values) + program, values, f"--dtype={dtype}")
    for name, array in expected.items():
        assert_close(actual[name], array, dtype, units=20)


def test_a_maximum_keeps_a_nan(gpu, rng):
    Z = -1 - rng.random((3000, 500))
    Z[2900, 7] = np.nan
    program = declare({"Z": Z}) + "a = max(Z); b[i] = max[j](Z[i,j]); c[j] = max[i](Z[i,j])"
    actual = gpu.run(program, {"Z": Z}, "--unchecked")
    for name, axis in ("a", None), ("b", 1), ("c", 0):
        assert np.array_equal(actual[name], Z.max(axis), equal_nan=True)


def test_determinants_neither_overflow_nor_fail(gpu, rng):
    A = graded(rng, 300, 300, 3)
    scales = np.repeat([1e200, 1e-200], 150)
    values = {"A": A * scales, "B": A * (np.arange(300) != 120)}
    actual = gpu.run(declare(values) + "a = det(A); b = det(B)", values)
    assert_close(actual["a"], np.linalg.det(A), units=3000)
    assert actual["b"] == 0


def test_factors_keep_a_nan(gpu, rng):
    A = rng.standard_normal((300, 200))
    A[0, 0] = np.nan
    program = declare({"A": A}) + "Q, R = qr(A); d = det(A[1:200,:])"
    assert all(np.isnan(each).any() for each in gpu.run(program, {"A": A}, "--unchecked").values())


def test_a_long_product_leaves_the_range_only_if_its_value_does(gpu, rng):
    x = np.exp(rng.standard_normal(200_000))
    values = {"x": np.concatenate([np.sort(x), -1 / x[1:]])}
    assert_close(gpu.run(declare(values) + "p = prod(x)", values)["p"], -x[0], units=5000)


def test_takes_a_position_that_the_device_has_computed(gpu, rng):
    x = rng.standard_normal(900)
    program = "ColumnVector x(900)\nlet k = sum(where(x > 0, 1, 0))\ny = x[k + 1]"
    assert gpu.run(program, {"x": x})["y"] == x[(x > 0).sum()]
