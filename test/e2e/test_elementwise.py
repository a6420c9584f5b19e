"""Functions of elements, real powers, scalars in sums and constant arrays, against SciPy."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import special
from sparse_files import write_sparse

FUNCTIONS = {
    "expm1": np.expm1,
    "log": np.log,
    "log1p": np.log1p,
    "sin": np.sin,
    "cos": np.cos,
    "tan": np.tan,
    "tanh": np.tanh,
    "erf": lambda x: special.erf(x.astype(float)),
    "sigmoid": special.expit,
    "sign": np.sign,
}
KEEP_ZEROS = ["expm1", "log1p", "sin", "tan", "tanh", "erf", "sign"]


def compare(texc, declarations, cases, values, *options, **tolerances):
    """Each key of `cases` is a statement without the name of its output."""
    statements = "\n".join(f"r{i}{text}" for i, text in enumerate(cases))
    outputs = texc.run(declarations + statements, values, *options)
    for i, (text, expected) in enumerate(cases.items()):
        assert outputs[f"r{i}"].shape == np.shape(expected), text
        assert_allclose(outputs[f"r{i}"], expected, err_msg=text, **tolerances)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_every_element_is_right_to_a_few_units_in_the_last_place(texc, rng, dtype):
    info = np.finfo(dtype)
    edges = [0, 1, np.pi / 2, 88, 95, 709, 730, 800, info.max, info.smallest_subnormal, np.inf]
    sizes = np.concatenate([edges, 10 ** rng.uniform(-30, 30, 200), rng.uniform(0, 4, 200)])
    x = np.concatenate([sizes, -sizes, [np.nan]]).astype(dtype)
    y = rng.permutation(x)
    wide = x.astype(np.longdouble)
    with np.errstate(all="ignore"):
        cases = {f" = {name}(x)": function(wide) for name, function in FUNCTIONS.items()}
        cases[" = atan2(x, y)"] = np.arctan2(wide, y)
        cases[" = x.^y"] = wide**y
        cases[" = x.^-1.25"] = wide**-1.25
        cases = {text: value.astype(dtype) for text, value in cases.items()}
    declarations = "n ~ 100\nColumnVector x(n)\nColumnVector y(n)\n"
    tolerances = {"rtol": 4 * info.eps, "atol": 2 * info.smallest_subnormal}
    compare(texc, declarations, cases, {"x": x, "y": y}, f"--dtype=f{info.bits}", **tolerances)


STRUCTURED = """n ~ 9
k = 3
Matrix A(n, 5)
Matrix L(n, n) <LowerTriangular>
Matrix U(n, n) <UpperTriangular, UnitDiagonal>
Matrix D(n, n) <Diagonal, SPD>
Matrix W(n, n) <Tridiagonal>
Matrix S(n, n) <SPD>
Matrix R(5, n) <RowMajor>
ColumnVector x(n)
ColumnVector p(n) <Positive>
Tensor T(n, 5, 4)
Scalar s
"""


@pytest.fixture
def values(rng):
    shapes = {"A": (9, 5), "R": (5, 9), "x": 9, "T": (9, 5, 4)} | dict.fromkeys("LUWS", (9, 9))
    values = {name: rng.uniform(-1, 1, shape) for name, shape in shapes.items()}
    return values | {
        "L": np.tril(values["L"]),
        "U": np.triu(values["U"], 1) + np.eye(9),
        "D": np.diag(rng.uniform(1, 2, 9)),
        "W": np.triu(np.tril(values["W"], 1), -1),
        "S": values["S"] @ values["S"].T + np.eye(9),
        "p": rng.uniform(1, 2, 9),
        "s": 0.7,
    }


def test_structure_hides_no_element(texc, values):
    A, L, U, D, W, S, R, x, p, T, s = (values[name] for name in "ALUDWSRxpTs")
    cases = {
        " = cos(L)*x + sin(U)*x": (np.cos(L) + np.sin(U)) @ x,
        " = sigmoid(D)*A + tanh(D)*A": (special.expit(D) + np.tanh(D)) @ A,
        " = sign(W)*x + cos(W)*x": (np.sign(W) + np.cos(W)) @ x,
        " = inv(sin(3*D))*x": x / np.sin(3 * np.diag(D)),
        " = atan2(L, -1) + atan2(s, U)": np.arctan2(L, -1) + np.arctan2(s, U),
        " = D.^s + 2.^L + abs(W).^1.5": D**s + 2**L + np.abs(W) ** 1.5,
        " = abs(S).^S": np.abs(S) ** S,
        " = L^k*x + x.^k + p.^-s + p.^0.5": L @ L @ L @ x + x**3 + p**-s + np.sqrt(p),
        " = (2*pi)^(-n/2)*s^(s^2)": (2 * np.pi) ** -4.5 * s ** (s**2),
        " = s^100 + (-s)^101 + log(pi)": s**100 - s**101 + np.log(np.pi),
        " = 1 - x": 1 - x,
        " = (D + s)*x": (D + s) @ x,
        " = inv(S + 1)*A": np.linalg.solve(S + 1, A),
        " = inv(S - 2*norm(S))*x": np.linalg.solve(S - 2 * np.linalg.norm(S), x),
        " = 1 + s - U + x'*x": 1 + s - U + x @ x,
        " = trace(L + s) + norm(T - 1)": np.trace(L + s) + np.linalg.norm(T - 1),
        " = (R + s)*(1 - x)": (R + s) @ (1 - x),
        " = A - ones(n)*(ones(1, n)*A)/n": A - A.mean(axis=0),
        " = inv(S + s*eye(n))*ones(n)": np.linalg.solve(S + s * np.eye(9), np.ones(9)),
        " = A*eye(5, k) + zeros(n, k)": A[:, :3],
        " = ones(n, 5, 4) + T": T + 1,
        " = zeros(n)": np.zeros(9),
        " = eye(k)": np.eye(3),
        "[i,j] = p[i]^A[i,j]*atan2(R[j,i], x[i])": p[:, None] ** A * np.arctan2(R.T, x[:, None]),
        "[i] = sum[j](s^R[j,i]) + sigmoid(L[i,j]*x[j])": (s**R).sum(0) + special.expit(L @ x),
        " = abs(x[i])^s + log(p[i])": np.sum(np.abs(x) ** s + np.log(p)),
        " = log(sum[i](exp(x[i])))": special.logsumexp(x),
    }
    compare(texc, STRUCTURED, cases, values, rtol=1e-11, atol=1e-13)


def test_a_vector_of_one_element_stays_a_vector(texc):
    cases = {" = 1 - x": [-2], " = x - 1": [2], " = 2.^x": [8], " = atan2(0, x)": [0]}
    compare(texc, "n = 1\nColumnVector x(n)\n", cases, {"x": np.array([3.0])})


def test_a_large_mean_is_subtracted_first(texc, rng):
    mean = 1e9
    X, x = mean + rng.standard_normal((40, 7)), mean + rng.standard_normal(40)
    centred = X - mean
    cases = {
        " = (X - mu)'*(x - mu)": centred.T @ (x - mean),
        " = (X - mu)'*(X - mu)": centred.T @ centred,
        " = (x - mu)'*(x - mu)": (x - mean) @ (x - mean),
        " = ones(1, 40)*(X - mu)": centred.sum(0, keepdims=True),
        " = (X - mu)*ones(7)": centred.sum(1),
    }
    declarations = "Matrix X(40, 7)\nColumnVector x(40)\nScalar mu\n"
    compare(texc, declarations, cases, {"X": X, "x": x, "mu": mean}, rtol=0, atol=1e-12)


def test_an_exponent_that_starts_as_a_number_changes_in_a_loop(texc, rng):
    x = rng.uniform(1, 2, 5)
    loop = "let p = 2\ny = zeros(5)\nrepeat 3 {\n y += x.^p\n p = p + 0.5\n}"
    outputs = texc.run(f"ColumnVector x(5)\n{loop}", {"x": x})
    assert_allclose(outputs["y"], x**2 + x**2.5 + x**3, rtol=1e-14)


SPARSE = "Matrix A(6, 4) <Sparse>\nColumnVector x(4)\nScalar s\n"


def test_functions_that_keep_zeros_take_sparse_operands(texc, rng):
    A = rng.uniform(-0.9, 1, (6, 4)) * (rng.random((6, 4)) < 0.5)
    x = rng.uniform(-1, 1, 4)
    write_sparse(texc.folder / "A.tns", rng, A, A != 0)
    cases = {f" = s*{name}(A)*x": 2 * FUNCTIONS[name](A) @ x for name in KEEP_ZEROS}
    cases[" = abs(A).^0.5*x"] = np.sqrt(np.abs(A)) @ x
    cases[" = abs(A).^1.3*x"] = np.abs(A) ** 1.3 @ x
    cases["[j] = A[i,j]^40*x[j]"] = np.sum(A**40, axis=0) * x
    cases["[i] = (A[i,j] + s)*x[j]"] = (A + 2) @ x
    compare(texc, SPARSE, cases, {"A": "A.tns", "x": x, "s": 2}, rtol=1e-13, atol=1e-15)


@pytest.mark.parametrize(
    "call", ["log(A)", "cos(A)", "sigmoid(A)", "atan2(A, s)", "A.^s", "A.^-0.3", "2.^A"]
)
def test_the_others_refuse_them(texc, call):
    error = texc(texc.write(f"{SPARSE}y = {call}*x"), status=1).stderr
    assert "does not keep its zeros; write dense(A)" in error


@pytest.mark.parametrize("dtype", ["f32", "f64"])
def test_check_evaluates_them(texc, dtype):
    calls = " + ".join(f"{name}(y)" for name in FUNCTIONS)
    program = f"Matrix A(9, 5)\nlet y = abs(A/norm(A))*ones(5)/3\nz = {calls} + atan2(y, 2) - y.^pi"
    assert "as written" in texc("check", texc.write(program), f"--dtype={dtype}").stdout


def test_printed_programs_compute_the_same(texc, values):
    statements = """B = log(abs(S) + s) - 1 + sign(L) + D.^s
    y = (s^s)^2*sigmoid(A)*ones(5) + p.^(1/3) + p.^1e-7 + inv(S + pi*eye(n))*x
    z[i] = p[i]^x[i] + (p.^s)[i]*log(p[i])^2 + sum[j](erf(A[i,j]))"""
    values = {name: values[name] for name in "ALDSxps"}
    program = texc.write(STRUCTURED + statements)
    expected = texc.run(program, values)
    for syntax, name in [("plain", "again.texc"), ("latex", "again.tex")]:
        again = texc.write(texc("explain", program, f"--show={syntax}").stdout, name)
        outputs = texc.run(again, values)
        for output in "Byz":
            assert_array_equal(outputs[output], expected[output], err_msg=syntax)
