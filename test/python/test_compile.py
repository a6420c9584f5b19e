"""What `texc.compile` reads, what a call supplies, and when code is built."""

import pickle
import warnings
from pathlib import Path

import numpy as np
import pytest
import scipy.linalg
from numpy.testing import assert_allclose

import texc

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
RIDGE = "b = inv(X'*X + a*I)*X'*y"


def solve_ridge(X, y, a):
    stacked = np.vstack([X, np.sqrt(a) * np.eye(X.shape[1])])
    return np.linalg.lstsq(stacked, np.concatenate([y, np.zeros(X.shape[1])]), rcond=None)[0]


def refuse(source, **arguments):
    with pytest.raises(texc.Error) as caught:
        texc.compile(source)(**arguments)
    return caught.value


@pytest.mark.parametrize(
    "source",
    [
        RIDGE,
        "Matrix X(n, p); ColumnVector y(n)\n" + RIDGE,
        "n ~ 1000\nColumnVector y(n)\n" + RIDGE,
        "p = 7\nMatrix X(40, p) <ColumnMajor>\n" + RIDGE,
        r"b = (X^\top X + a I)^{-1} X^\top y",
        r"$b = (X^\top X + a I)^{-1} X^\top y$",
        r"\[ b = (\mathbf{X}^T \mathbf{X} + a I)^{-1} \mathbf{X}^T \mathbf{y}. \]",
        "% texc: let G\n" + r"G &= X^\top X + a I \\ b &= G^{-1} X^\top y",
        "% texc: solve b\n" + r"(X^\top X + a I) b = X^\top y",
    ],
)
def test_declarations_are_optional(rng, source):
    X, y = rng.standard_normal((40, 7)), rng.standard_normal(40)
    assert_allclose(texc.compile(source)(X=X, y=y, a=0.3), solve_ridge(X, y, 0.3))


def test_a_file_keeps_its_own_outputs(rng):
    X, y = rng.standard_normal((40, 7)), rng.standard_normal(40)
    results = texc.compile(EXAMPLES / "latex" / "ridge_regression.tex")(X=X, y=y, lambda_=0.3)
    assert results._fields == ("b", "residual")
    assert_allclose(results.b, solve_ridge(X, y, 0.3))
    assert_allclose(results.residual, np.linalg.norm(X @ results.b - y))
    assert type(results.residual) is np.float64


@pytest.mark.parametrize(
    "source",
    [
        "x = 2*x; c = 3*x; P = 4*P",
        "Scalar P; Scalar c\nx = 2*x; c = 3*x; P = 4*P",
        r"x &= 2 x \\ c &= 3 x \\ P &= 4 P",
    ],
)
def test_results_are_in_the_order_of_their_assignments(source):
    f = texc.compile(source)
    assert f(P=1.0, x=1.0) == f(P=1.0, x=1.0) == (2, 6, 4)


def test_an_argument_does_not_make_a_papers_model_an_assignment(rng, tmp_path):
    (tmp_path / "model.tex").write_text(r"\[ y = X b + \epsilon \]")
    paper = "% texc: output b\r\n\\input{model}\r\n" + r"\[ b = X^\top y \]"
    (tmp_path / "paper.tex").write_text(paper.replace("output b", "output c").replace("b =", "c ="))
    X, y = rng.standard_normal((5, 3)), rng.standard_normal(5)
    assert_allclose(texc.compile(tmp_path / "paper.tex")(X=X, y=y), X.T @ y)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_may_have_any_usual_encoding(tmp_path, encoding):
    (tmp_path / "größe.texc").write_bytes("# Größe\r\ny = 2*x − 1\r\n".encode(encoding))
    assert_allclose(texc.compile(tmp_path / "größe.texc")(x=[1, 2]), [1, 3])


def test_scripts_of_a_left_side_are_indices_only_if_the_right_side_has_them(rng):
    A, B, x = rng.random((3, 4)), rng.random((4, 5)), rng.random(4)
    f = texc.compile(r"C_{ij} &= \sum_k A_{ik} B_{kj} \\ \hat{y}_k &= A x_k \\ P^- &= A A^\top")
    results = f(A=A, B=B, x_k=x)
    assert results._fields == ("C", "y_hat_k", "P_minus")
    for actual, expected in zip(results, [A @ B, A @ x, A @ A.T], strict=True):
        assert_allclose(actual, expected)


def test_a_change_and_the_order_of_an_identity():
    f = texc.compile(r"\Delta w &= -2 w \\ J &= 3 I_n")
    Delta_w, J = f(w=1.0, n=2)
    assert (Delta_w, J.tolist()) == (-2, [[3, 0], [0, 3]])


def test_the_limit_of_a_sum_is_an_extent_unless_it_is_given(rng, builds):
    f = texc.compile(r"\mu = \frac{1}{n} \sum_{i=1}^n x_i")
    for length, given in [(5, {}), (9, {}), (7, {"n": 7})]:
        x = rng.random(length)
        assert_allclose(f(x=x, **given), x.mean())
    assert builds.count() == 1
    assert_allclose(f(x=x, n=3), x[:3].mean())
    assert_allclose(texc.compile(r"s = \frac{1}{N} \sum_{i=0}^{N-1} x_i")(x=x), x.mean())
    g = texc.compile(r"e = \sum_{i=1}^m \left(y_i - \sum_{j=1}^d X_{ij} w_j\right)^2 / m / d")
    for m, d in [(6, 3), (4, 4)]:
        X, y, w = rng.random((m, d)), rng.random(m), rng.random(d)
        assert_allclose(g(X=X, y=y, w=w), np.mean((y - X @ w) ** 2) / d)


def test_a_limit_on_the_left_side_is_not_taken_for_the_extent(rng):
    source, x = r"c_i = \sum_{j=1}^i x_j", rng.random(6)
    assert "the limit `i`" in str(refuse(source, x=x))
    declared = "% texc: ColumnVector x(n); ColumnVector c(n)\n" + source
    assert_allclose(texc.compile(declared)(x=x), np.cumsum(x))


def test_two_limits_are_not_both_taken_for_the_extent(rng):
    f, x = texc.compile(r"r = \frac{\sum_{i=1}^k x_i}{\sum_{j=1}^d x_j}"), rng.random(6)
    assert_allclose(f(x=x, k=2), x[:2].sum() / x.sum())
    with pytest.raises(texc.Error, match="the limit `d`"):
        f(x=x)


def test_extents_that_are_equal_by_chance_are_not_tied(rng):
    f = texc.compile("Matrix A(m, n)\nB = (A*A' + I)*A*(C + I)")
    for m, n in [(6, 6), (5, 8)]:
        A, C = rng.random((m, n)), rng.random((n, n))
        assert_allclose(f(A=A, C=C), (A @ A.T + np.eye(m)) @ A @ (C + np.eye(n)))
        assert "Matrix C(n, n)" in f.plain()
    g = texc.compile("x = F*x\nP = I - H'*inv(H*H' + I)*H*F")
    assert "Matrix H(rows_of_H, rows_of_F)" in g.plain(F=np.eye(5), H=np.eye(5), x=np.ones(5))


def test_extents_may_follow_from_others(rng):
    A, B, x = rng.random((3, 4)), rng.random((2, 5)), rng.random(20)
    assert_allclose(texc.compile("y = kron(A, B)*x")(A=A, B=B, x=x), np.kron(A, B) @ x)
    shifted = texc.compile("y = x[2:end] + d")
    for n in (50, 60):
        x, d = rng.random(n), rng.random(n - 1)
        assert_allclose(shifted(x=x, d=d), x[1:] + d)


def test_indices_with_sizes_give_shapes(rng):
    f = texc.compile("n ~ 10\nIndex i, j in n\ny[i] = A[i,j]*x[j]/n")
    A, x = rng.random((6, 6)), rng.random(6)
    with warnings.catch_warnings(action="error"):
        assert_allclose(f(A=A, x=x), A @ x / 6)


def test_an_integer_may_be_a_size(rng):
    A = rng.random((9, 6))
    f = texc.compile("U, s, V = svd(A, k)")
    for k in (2, 3, 2, np.int64(4), np.array(5), 3):
        assert_allclose(f(A=A, k=k).s, np.linalg.svd(A)[1][:k])
    head = texc.compile("k = 2\ny = x[1:k]")
    assert [len(head(x=A[0], **k)) for k in ({}, {"k": 4}, {"k": 5}, {})] == [2, 4, 5, 2]
    with pytest.raises(texc.Error, match="`k` is a size, so its value must be an integer"):
        head(x=A[0], k=2.5)


def test_a_count_is_no_size(builds):
    f = texc.compile("repeat count { x = 2*x }")
    assert [f(x=1.0, count=count) for count in (3, 4, 0)] == [8, 16, 1]
    assert builds.count() == 1


@pytest.mark.parametrize(
    "keywords",
    [{"A": "SPD"}, {"A": ["SPD", "FullRank"]}, {"properties": {"A": "Symmetric, SPD"}}],
)
@pytest.mark.parametrize("source", ["x = inv(A)*b", "Matrix A(n, n)\nx = inv(A)*b"])
def test_properties_may_be_keywords(rng, source, keywords):
    A, b = scipy.linalg.hilbert(5), rng.random(5)
    f = texc.compile(source, **keywords)
    assert_allclose(f(A=A, b=b), scipy.linalg.invhilbert(5) @ b, rtol=1e-9)
    assert "cholesky" in [step.kernel for step in f.plan().steps]


def test_properties_are_tested_as_asked():
    good, bad, b = np.eye(2), np.array([[1.0, 5], [0, 1]]), np.ones(2)

    def is_refused(check, *matrices):
        f = texc.compile("x = inv(L)*b", L="LowerTriangular", check=check)
        try:
            for L in matrices:
                f(L=L, b=b)
        except texc.Error as error:
            assert "L is declared lower triangular, but L[0, 1] is 5" in str(error)
            return True
        return False

    assert is_refused("first", bad)
    assert not is_refused("first", good, bad)
    assert is_refused("always", good, good, bad)
    assert not is_refused("never", bad)


def test_a_diagonal_or_banded_matrix_may_be_given_whole(rng):
    d, x = 1 + rng.random(6), rng.random(6)
    f = texc.compile("y = inv(D)*x", D="Diagonal")
    T = np.diag(4 * d) + np.diag(x[1:], 1) - np.diag(d[1:], -1)
    g = texc.compile("y = inv(T)*x", T="Tridiagonal")
    for scale in (1, 2, 3):
        assert_allclose(f(D=scale * d, x=x), x / d / scale)
        assert_allclose(f(D=np.diag(scale * d), x=x), x / d / scale)
        assert_allclose(g(T=scale * T, x=x), np.linalg.solve(scale * T, x))


def test_an_operand_may_be_called_out():
    assert texc.compile("y = 2*out")(out=3.0) == 6
    assert texc.compile("out = 2*out")(out=3.0) == 6
    target = np.zeros(2)
    assert texc.compile("out = 2*x")(x=np.ones(2), out=target) is target
    assert_allclose(target, 2)


def test_hard_data_lose_no_accuracy(rng):
    U, V = (np.linalg.qr(rng.standard_normal((n, 8)))[0] for n in (60, 8))
    X, b = U * np.logspace(0, -7, 8) @ V.T, rng.standard_normal(8)
    assert_allclose(texc.compile("b = inv(X'*X)*X'*y")(X=X, y=X @ b), b, rtol=1e-6)
    offset = 1e9 + rng.standard_normal((200, 3))
    covariance = texc.compile(
        "let m[j] = mean[i](X[i,j])\nC[j,k] = sum[i]((X[i,j] - m[j])*(X[i,k] - m[k]))/199"
    )
    assert_allclose(covariance(X=offset), np.cov(offset.T), atol=1e-9)


def test_new_sizes_need_no_new_build(rng, builds):
    f = texc.compile(RIDGE)
    for shape in [(50, 50), (40, 7), (300, 9), (2000, 120), (7, 7)]:
        X, y = rng.standard_normal(shape), rng.standard_normal(shape[0])
        assert_allclose(f(X=X, y=y, a=0.3), solve_ridge(X, y, 0.3))
    assert builds.count() == 1


def test_another_best_plan_is_built(rng, builds):
    f, flops = texc.compile("D = A*B*C"), []
    for m, k, l, n in [(2, 90, 80, 70), (3, 60, 50, 40), (70, 80, 90, 2)]:
        A, B, C = rng.random((m, k)), rng.random((k, l)), rng.random((l, n))
        assert_allclose(f(A=A, B=B, C=C), A @ B @ C)
        flops.append(f.plan().flops)
    assert flops[0] == flops[2] == 2 * 2 * 80 * (90 + 70)
    assert builds.count() == 2


def test_a_batch_of_small_problems_is_compiled_for_their_size(rng, builds):
    f = texc.compile("x[:,b] = inv(A[b,:,:])*y[:,b]")
    for count in (3000, 5000):
        A, y = rng.random((count, 4, 4)) + 4 * np.eye(4), rng.random((4, count))
        assert_allclose(f(A=A, y=y).T, np.linalg.solve(A, y.T[..., None])[..., 0])
    assert "vectors run across the passes" in f.explain()
    assert builds.count() == 1


def test_another_process_neither_plans_nor_builds(builds, script):
    text = """
        chain = "*".join(f"A{k}[i{k},i{(k + 1) % 12},i{(k + 5) % 12}]" for k in range(12))
        rng = np.random.default_rng(0)
        f = texc.compile(f"s = {chain}")
        print(f(**{f"A{k}": rng.random((3, 3, 3)) for k in range(12)}), f.explain(), f.cpp())
    """
    first = script(text)
    entries = {path: path.stat().st_ino for path in builds.folder.glob("*/*")}
    assert builds.count("plans") >= builds.count("builds") == 1
    assert script(text) == first
    assert {path: path.stat().st_ino for path in entries} == entries
    assert builds.count("builds") == 1
    for path in entries:
        path.write_bytes(path.read_bytes()[:500])
    assert script(text) == first


def test_a_missing_compiler_is_explained(builds, monkeypatch):
    monkeypatch.setenv("CXX", "no-such-compiler")
    assert "'no-such-compiler', which CXX names, was not found" in str(refuse("y = 2*x", x=1.0))


def test_a_function_and_its_results_can_be_pickled(rng):
    f = texc.compile("lambda = inv(A)*b\ns = sum(b)", A="SPD", dtype=np.float32)
    results = f(A=np.eye(2), b=[1, 2])
    copy = pickle.loads(pickle.dumps(f))
    for again in (copy(A=np.eye(2), b=[1, 2]), pickle.loads(pickle.dumps(results))):
        assert again.lambda_.dtype == np.float32
        assert (list(again.lambda_), again.s) == ([1, 2], 3)
    assert "cholesky" in copy.explain()


def test_errors_have_their_places():
    with pytest.raises(texc.Error, match="expected an expression"):
        texc.compile("y = A*")
    error = pickle.loads(pickle.dumps(refuse("z = x\ny = A*x", A=np.ones((3, 4)), x=np.ones(5))))
    assert (error.file, error.line, error.column) == ("formula.texc", 2, 7)
    assert "`x` has 5 rows, but the factor before it has 4 columns\ny = A*x\n      ^" in str(error)
    singular = refuse("c = 2*b\nx = inv(A)*b", A=np.zeros((2, 2)), b=np.ones(2))
    assert singular.line == 2
    assert "is singular" in str(singular)


@pytest.mark.parametrize(
    ("source", "arguments", "message"),
    [
        ("y = a*x", {"x": 1}, "1:5: error: no value is given for `a`"),
        ("Scalar a\ny = 2*a", {}, "1:8: error: no value is given for `a`"),
        (r"y = \alpha x", {"x": 1}, "no value is given for `alpha`"),
        ("y = 2*x", {"x": 1, "z": 2}, "a value is given for `z`, which is no input"),
        ("y = 2*x", {"x": 1, "y": 2}, "a value is given for `y`, which is only an output"),
        ("y = 2*x", {"x": 1, "a b": 2}, "`a b` cannot be the name of an operand"),
        ("n = 3\nColumnVector x(n)\ny = 2*x", {"x": [1, 2]}, "the argument n=2 would change it"),
        ("Matrix A(n, n)\nB = 2*A", {"A": np.ones((2, 3))}, "A must be"),
        (r"A x = \beta", {"A": [[1]], "beta": [1]}, "this left side is more than a name"),
        ("y = A^\top x", {}, "write LaTeX in a raw string"),
        ("ridge.texc", {}, "for a file, pass Path('ridge.texc')"),
        (Path("/no/such.texc"), {}, "cannot read '/no/such.texc'"),
    ],
)
def test_a_fault_is_named(source, arguments, message):
    assert message in str(refuse(source, **arguments))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"A": "SDP"}, "unknown property `SDP`"),
        ({"A": "SPD> y = 1 <"}, "the properties of `A` must be a list"),
        ({"B": "SPD"}, "properties are given for `B`, which is neither declared nor given"),
        ({"A": np.eye(2)}, "the values of operands go to the function"),
        ({"accuracy": "best"}, "accuracy must be one of 'fast', 'stable'"),
        ({"dtype": int}, "dtype must be float32 or float64"),
        ({"memory_limit": 8}, "memory limit"),
    ],
)
def test_a_faulty_option_is_named(options, message):
    with pytest.raises(texc.Error, match=message):
        texc.compile("C = A*A*A", **options)(A=np.eye(50))


def test_operands_have_no_positions():
    with pytest.raises(TypeError, match="by their names"):
        texc.compile("y = 2*x")(1.0)


def test_warnings_and_shown_values_reach_python(capsys):
    f = texc.compile("Scalar unused\nrepeat 2 { x = x/2; show x } until x < 0")
    with pytest.warns(texc.ProgramWarning, match="`unused` is never used"):  # noqa: SIM117
        with pytest.warns(texc.ConvergenceWarning, match="until x < 0"):
            assert f(x=8.0) == 2
    with pytest.warns(texc.ConvergenceWarning) as caught:
        assert f(x=4.0) == 1
    assert [warning.filename for warning in caught] == [__file__]
    assert capsys.readouterr().err == "x = 4\nx = 2\nx = 2\nx = 1\n"
