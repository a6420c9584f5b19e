"""Reductions, conditions, the user's functions and the functions that are as in MATLAB."""

import numpy as np
import pytest
from formulas import SETTINGS, Formulas, case
from hard_data import graded, spd
from numpy.testing import assert_allclose, assert_array_equal
from scipy import linalg, special


def reductions(rng):
    shapes = {"A": (5, 7), "B": (7, 7), "x": 7, "y": 5, "T": (5, 7, 3)}
    values = {name: rng.standard_normal(shape) for name, shape in shapes.items()}
    A, B, x, T = (values[name] for name in "ABxT")
    upper = np.triu_indices(7, 1)
    lower = np.tri(7, dtype=bool)
    return Formulas(
        {"m": 5, "n": 7, "o": 3},
        """Matrix A(m, n); Matrix B(n, n); ColumnVector x(n); ColumnVector y(m); Tensor T(m, n, o)
        let relu(v) = max(v, 0)
        let dot(u, v) = sum[i](u[i]*v[i])
        let gauss(u, v) = exp(-(u - v)^2)
        let at(v, p) = v[p]""",
        values,
        [
            case("r1 = sum(A) + 2*mean(T) + max(x) - min(A) + prod(y)",
                 "A.sum() + 2*T.mean() + x.max() - A.min() + y.prod()"),
            case("r2 = logsumexp(A)", special.logsumexp(A)),
            case("r3[i] = max[j](A[i,j]*x[j])", "(A*x).max(1)"),
            case("r4[k,i] = min[j](T[i,j,k]) - mean[j](T[i,j,k])", "(T.min(1) - T.mean(1)).T"),
            case("r5[j] = prod[i,k](1 + T[i,j,k]/9)", "(1 + T/9).prod((0, 2))"),
            case("r6[i,k] = logsumexp[j](T[i,j,k] + x[j])", special.logsumexp(T + x[:, None], 1)),
            case("r7 = max[i](A[i,j]*x[j])", "(A @ x).max()"),
            case("r8 = y[i]*max[j](A[i,j])", "y @ A.max(1)"),
            case("r9 = sum[i<j](B[i,j]*x[i]*x[j])", (B * np.outer(x, x))[upper].sum()),
            case("r10 = sum[i!=j](1/abs(x[i] - x[j]))",
                 2 * (1 / np.abs(x[upper[0]] - x[upper[1]])).sum()),
            case("r11[i] = sum[j<=i](x[j])", "x.cumsum()"),
            case("r12[i] = mean[j<=i](B[i,j])", (B * lower).sum(1) / np.arange(1, 8)),
            case("r13[i] = max[j<=i](x[j])", "np.maximum.accumulate(x)"),
            case("r14 = sum[i<j<k](x[i]*x[j]*x[k])", -np.poly(x)[3]),
            case("r15 = mean[i<j](B[i,j]) + min[i>j](B[i,j])", B[upper].mean() + B.T[upper].min()),
            case("w1 = where(A > 0, A, 0.1*A)", "np.where(A > 0, A, 0.1*A)"),
            case("w2 = where(-1 < x <= 0.5 or (x > 1 and x != 2), 0, exp(x))",
                 "np.where((-1 < x) & (x <= 0.5) | (x > 1), 0, np.exp(x))"),
            case("w3[i,j] = where(i == j, 1, B[i,j]/(i - j))",
                 np.eye(7) + B * ~np.eye(7, dtype=bool)
                 / (np.subtract.outer(np.arange(7), np.arange(7)) + np.eye(7))),
            case("w4 = where(sum(x) >= 100, x, -x)", "-x"),
            case("w5 = where(max(x) > 0, 2, 3)", 2.0),
            case("w6[i,j,k] = where(T[i,j,k] < x[j], y[i], k)",
                 "np.where(T < x[:, None], y[:, None, None], np.arange(1, 4))"),
            case("f1 = relu(A)*relu(x)", "np.maximum(A, 0) @ np.maximum(x, 0)"),
            case("f2[i] = dot(x, x)*y[i] + dot(A[i,:], x)", "x @ x * y + A @ x"),
            case("f3[i,j] = gauss(y[i], x[j])", "np.exp(-(y[:, None] - x)**2)"),
            case("f4[i] = at(x, i) + at(x, 2)", "x + x[1]"),
            case("n1 = [norm(x, 1); norm(x, 2); norm(x, 3); norm(x', inf)]",
                 [linalg.norm(x, p) for p in (1, 2, 3, np.inf)]),
            case("n2 = [norm(A, 1); norm(A, 2); norm(A, inf)]",
                 [linalg.norm(A, p) for p in (1, 2, np.inf)]),
            case("i1 = (I - B/9)*x + 2*I*x + (x'*x*I + B)*x", "3*x + 8/9*B @ x + x @ x * x"),
            case("m1 = tril(A) + 2*triu(A, 1) + 4*tril(A, -2)",
                 "np.tril(A) + 2*np.triu(A, 1) + 4*np.tril(A, -2)"),
            case("m2 = vec(A)", "A.ravel('F')"),
            case("m3 = reshape(T, o, m*n)", "T.reshape(3, 35, order='F')"),
            case("m4 = reshape(kron(B, A)*vec(B), m, n)", "A @ B @ B.T"),
            case("m5 = cross(x[1:3], y[2:4])", "np.cross(x[:3], y[1:4])"),
        ],
    )  # fmt: skip


def with_positive_largest(vectors):
    return np.sign(vectors.max(axis=0) + vectors.min(axis=0))


def matrix_functions(rng):
    A, B, S = rng.standard_normal((7, 4)), rng.standard_normal((7, 7)), spd(rng, 7, 20)
    Q, R = np.linalg.qr(A)
    Q, R = Q * np.sign(np.diag(R)), np.sign(np.diag(R))[:, None] * R
    wide_Q, wide_R = np.linalg.qr(A.T)
    wide_signs = np.sign(np.diag(wide_R))
    w, Z = np.linalg.eigh(S)
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    left, right = with_positive_largest(U), with_positive_largest(Vt.T)
    return Formulas(
        {"m": 7, "n": 4},
        "Matrix A(m, n); Matrix B(m, m); Matrix S(m, m) <SPD>; ColumnVector x(m)",
        {"A": A, "B": B, "S": S, "x": rng.standard_normal(7)},
        [
            case("L = chol(S)", "np.linalg.cholesky(S)"),
            case("y = inv(S)*x + inv(chol(A*A' + I))*x",
                 "np.linalg.solve(S, x)"
                 " + np.linalg.solve(np.linalg.cholesky(A@A.T + np.eye(7)), x)"),
            case("d1 = det(S)", "np.linalg.det(S)"),
            case("d2 = det(B)*inv(B)", "np.linalg.det(B)*np.linalg.inv(B)"),
            case("d3 = det(B + S) + det(tril(B)) + det([1, 2; 2, 4])",
                 "np.linalg.det(B + S) + np.diag(B).prod()"),
            case("E = expm(B')", linalg.expm(B.T)),
            case("D = expm(diag(x))*A", "np.exp(x)[:, None]*A"),
            case("root = sqrtm(S)", linalg.sqrtm(S)),
            case("whitened = inv(sqrtm(S))*A", linalg.solve(linalg.sqrtm(S), A)),
            case("general = sqrtm(B + 5*I)", linalg.sqrtm(B + 5 * np.eye(7)).real),
            ("Q, R = qr(A)", {"Q": Q, "R": R}),
            ("Q2, R2 = qr(A')", {"Q2": wide_Q * wide_signs, "R2": wide_signs[:, None] * wide_R}),
            ("w, Z = eigh(S)", {"w": w, "Z": Z * with_positive_largest(Z)}),
            ("U, s, V = svd(A)", {"U": U * left, "s": s, "V": Vt.T * left}),
            ("U2, s2, V2 = svd(A', 2)",
             {"U2": (Vt.T * right)[:, :2], "s2": s[:2], "V2": (U * right)[:, :2]}),
            case("values = svd(B) + eigh(S)", linalg.svdvals(B) + w),
        ],
    )  # fmt: skip


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize("formulas", [reductions, matrix_functions])
def test_against_numpy(texc, rng, formulas, setting):
    formulas(rng).run(texc, setting)


@pytest.mark.parametrize("formulas", [reductions, matrix_functions])
def test_check_evaluates_them(texc, rng, formulas):
    formulas(rng).check(texc)


def test_reductions_of_extreme_elements(texc):
    X = np.array([[1e4, 1e4 - 1], [-1e4, -np.inf], [-np.inf, -np.inf], [np.inf, 0], [np.nan, 1]])
    program = """
        n ~ 5; Matrix X(5, 2); ColumnVector none(n); ColumnVector large(3)
        soft[i] = logsumexp[j](X[i,j])
        hard[i] = max[j](X[i,j])
        chosen = where(X > 0, 1, 0)
        empty = [sum(none); prod(none); max(none); min(none); logsumexp(none); norm(none, inf)]
        length = norm(large, 5)
    """
    outputs = texc.run(program, {"X": X, "none": np.zeros(0), "large": np.full(3, 1e300)})
    assert_allclose(outputs["soft"], [1e4 + np.log1p(np.exp(-1)), -1e4, -np.inf, np.inf, np.nan])
    assert_array_equal(outputs["hard"], X.max(axis=1))
    assert_array_equal(outputs["chosen"], X > 0)
    assert_array_equal(outputs["empty"], [0, 1, -np.inf, np.inf, -np.inf, 0])
    assert_allclose(outputs["length"], 3**0.2 * 1e300, rtol=1e-15)


@pytest.mark.parametrize(
    "dtype, unit", [("f64", 1e-110), ("f64", 1e-310), ("f64", 1e300), ("f32", 2.0**-140)]
)
def test_a_norm_of_any_order_keeps_its_range(texc, dtype, unit):
    program = "ColumnVector x(4)\ny = norm(x, 3)"
    actual = texc.run(program, {"x": unit * np.array([3, -4, 0, 5])}, f"--dtype={dtype}")
    assert_allclose(actual["y"], 6 * unit, rtol=1e-12 if dtype == "f64" else 1e-3)


def test_a_term_that_is_left_out_may_be_anything(texc):
    program = """
        ColumnVector x(4); Matrix X(4, 2); Matrix A(4, 4)
        running[i] = sum[j<=i](x[j])
        columns[i,k] = sum[j<=i](X[j,k])
        below[i] = sum[j<i](A[i,j]*x[j])
    """
    x, X = np.array([1, 2, 3, np.inf]), np.array([[1, 1], [2, -np.inf], [np.nan, 3], [4, 4]])
    outputs = texc.run(program, {"x": x, "X": X, "A": np.where(np.tri(4, k=-1), 2, np.nan)})
    assert_array_equal(outputs["running"], x.cumsum())
    assert_array_equal(outputs["columns"], X.cumsum(axis=0))
    assert_array_equal(outputs["below"], [0, 2, 6, 12])


def test_an_index_of_a_function_is_its_own(texc):
    declarations = "n = 4; ColumnVector x(n); Scalar k\n"
    program = """
        let upto(v, i) = sum[j<=i](v[j])
        let pairs(v) = sum[j<i](v[i]*v[j])
        a[p] = upto(x, p)
        b[i] = x[i]*pairs(x)
        c = sum[i<n](x[i]) + 100*sum[i>k](x[i]) + sum[1<i<=3](x[i])/10
    """
    outputs = texc.run(declarations + program, {"x": np.arange(1.0, 5), "k": 2})
    assert_array_equal(outputs["a"], [1, 3, 6, 10])
    assert_array_equal(outputs["b"], [35, 70, 105, 140])
    assert outputs["c"] == 706.5
    captured = declarations + "let square(v) = v[i]*v[i]; r[i] = x[i]/square(x)"
    assert "nothing in `square` says where `i`" in texc(texc.write(captured), status=1).stderr


@pytest.mark.parametrize("setting", ["fixed", "f32, run-time, row-major"])
def test_a_large_tensor_of_pairs_is_never_stored(texc, rng, setting):
    X, C, z = (
        100 + rng.standard_normal((301, 37)),
        100 + rng.standard_normal((97, 37)),
        rng.random(1100),
    )
    X, C = X.astype(np.float32).astype(float), C.astype(np.float32).astype(float)
    differences = X[:, None] - C
    formulas = Formulas(
        {"n": 301, "d": 37, "c": 97, "t": 1100},
        "Matrix X(n, d); Matrix C(c, d); ColumnVector z(t)",
        {"X": X, "C": C, "z": z},
        [
            case("D[i,j] = sum[k]((X[i,k] - C[j,k])^2)", (differences**2).sum(2)),
            case("M[i,j] = max[k](abs(X[i,k] - C[j,k]))", abs(differences).max(2)),
            case("S[:,:,j] = sum[i]((X[i,:] - C[j,:])'*(X[i,:] - C[j,:]))",
                 np.einsum("ijp,ijq->pqj", differences, differences)),
            case("y[i] = sum[j](exp(-(z[i] - z[j])^2)*z[j])", "np.exp(-(z[:,None] - z)**2) @ z"),
            case("running[i] = sum[j<=i](z[j])", "z.cumsum()"),
        ],
    )  # fmt: skip
    assert texc.explain(formulas.text())["workspace_bytes"] < differences.nbytes / 2
    formulas.run(texc, setting)


def test_a_sum_of_matrices_is_an_operand_like_any_other(texc, rng):
    X, Z = rng.standard_normal((7, 4)), rng.standard_normal((7, 2))
    gram = "sum[i](Z[i,:]'*Z[i,:])"
    Formulas(
        {"n": 7},
        "Matrix X(n, 4); Matrix Z(n, 2)",
        {"X": X, "Z": Z},
        [
            case(f"W = sum[i](X[i,:]'*Z[i,:])*inv({gram})", "X.T @ Z @ np.linalg.inv(Z.T @ Z)"),
            case(f"S = {gram} + 2*I", "Z.T @ Z + 2*np.eye(2)"),
            case(f"B = [{gram}, 0; 0, 1]", linalg.block_diag(Z.T @ Z, 1)),
            case(f"d = det({gram}) + trace({gram})", "np.linalg.det(Z.T @ Z) + (Z*Z).sum()"),
            case(f"w = eigh({gram}) + diag({gram}) + {gram}[:,2]",
                 "np.linalg.eigvalsh(Z.T @ Z) + (Z*Z).sum(0) + Z.T @ Z[:,1]"),
            case(f"q[j] = Z[j,:]*inv({gram})*Z[j,:]'", "np.diag(Z @ np.linalg.pinv(Z))"),
        ],
    ).run(texc, "run-time")  # fmt: skip


@pytest.mark.parametrize("setting", ["fixed", "f32, run-time, row-major"])
def test_functions_in_vector_instructions(texc, rng, setting):
    """In runs that are shared among threads, cut short, in tiles and in a triangle."""
    A, B = rng.standard_normal((271, 263)), rng.standard_normal((263, 271))
    formulas = Formulas(
        {"m": 271, "n": 263},
        "Matrix A(m, n); Matrix B(n, m); Scalar s",
        {"A": A, "B": B, "s": 0.3},
        [
            case("flat = sigmoid(A) + tanh(s*exp(A))", special.expit(A) + np.tanh(0.3 * np.exp(A))),
            case("tiled = sin(A).*cos(B')*log(s)", "np.sin(A)*np.cos(B.T)*np.log(s)"),
            case("half = log1p(abs(A*A'))", "np.log1p(abs(A @ A.T))"),
            case("row = where(A[2,:] > 0, log(A[2,:]), 0)", np.log(np.where(A[1] > 0, A[1], 1))),
            case(
                "short = expm1(B[1:9,3]) + tan(s*B[2:10,1])",
                "np.expm1(B[:9,2]) + np.tan(s*B[1:10,0])",
            ),
        ],
    )
    assert "texc::each::tanh(" in texc(texc.write(formulas.text())).stdout
    formulas.run(texc, setting)


def test_exponentials_that_are_known_exactly(texc, rng):
    program = "n ~ 10; Matrix A(n, n); E = expm(A)"

    def error(matrix, expected):
        difference = texc.run(program, {"A": np.array(matrix, float)})["E"] - expected
        return np.abs(difference).max() / np.abs(expected).max()

    # Scaling by the norm would lose eight digits here.
    assert error([[1, 1e8], [0, -1]], np.array([[np.e, 1e8 * np.sinh(1)], [0, 1 / np.e]])) < 1e-14
    cos, sin = np.cos(100), np.sin(100)
    assert error([[0, -100], [100, 0]], np.array([[cos, -sin], [sin, cos]])) < 1e-13
    assert error(np.diag(np.arange(1, 12), -1), linalg.pascal(12, "lower", exact=False)) < 1e-14
    assert error(np.zeros((3, 3)), np.eye(3)) == 0
    large = rng.standard_normal((70, 70))
    assert error(large, linalg.expm(large)) < 1e-12


def test_square_roots_of_hard_matrices(texc, rng):
    program = "n ~ 10; Matrix A(n, n); X = sqrtm(A)"
    thin = rng.standard_normal((9, 3))
    for A in (spd(rng, 40, 1e13), thin @ thin.T, np.array([[1, 1e6], [0, 1.0]])):
        X = texc.run(program, {"A": A})["X"]
        assert linalg.norm(X @ X - A) < 1e-14 * linalg.norm(A)
    for A in (np.diag([1.0, -1e-6]), np.array([[-1, 1], [0, 2.0]])):
        assert "A has a negative eigenvalue" in texc.refuse(program, {"A": A})


def test_a_determinant_is_finite_if_its_value_is(texc):
    A = np.diag([1e200, 1e200, -1e-200, 1e-150])[::-1]
    assert_allclose(texc.run("Matrix A(4, 4); d = det(A)", {"A": A})["d"], -1e50, rtol=1e-15)
    logarithm = texc.run("Matrix A(2, 2); d = log(abs(det(A)))", {"A": np.diag([1e200, -1e200])})
    assert_allclose(logarithm["d"], 400 * np.log(10), rtol=1e-15)


def test_one_factorization_serves_all_that_need_it(texc):
    def kernels(statements):
        program = f"Matrix S(300, 300); ColumnVector b(300); x = inv(S)*b; {statements}"
        return [step["kernel"] for step in texc.explain(program)["steps"]]

    with_factor = kernels("L = chol(S); a = logdet(S); d = det(S)")
    assert with_factor.count("cholesky") == 1 and not {"lu", "det"} & set(with_factor)
    general = kernels("d = det(S)")
    assert general.count("lu") == 1 and "det" not in general


def test_the_number_of_singular_vectors_is_a_run_time_size(texc, rng):
    program = """
        m ~ 90; n ~ 30; k ~ 5; Matrix A(m, n); ColumnVector weights(k)
        let U, s, V = svd(A, k)
        B = U*diag(s .* weights)*V'
        P = leading_vectors(A, k)
    """
    A, weights = graded(rng, 11, 6, 1e3), rng.random(3)
    outputs = texc.run(program, {"A": A, "weights": weights})
    U, s, Vt = np.linalg.svd(A)
    assert_allclose(outputs["B"], U[:, :3] * (s[:3] * weights) @ Vt[:3], atol=1e-14)
    assert_allclose(outputs["P"], U[:, :3] * with_positive_largest(U[:, :3]), atol=1e-12)
    assert "out of range" in texc.refuse(program, {"A": A, "weights": np.ones(7)})
    assert "compiled for n <= m" in texc.refuse(program, {"A": A.T, "weights": weights})
