"""The kernels for small fixed sizes and their batches, on hard data and without the library."""

import re
import subprocess

import numpy as np
import pytest
import scipy.linalg
from hard_data import eye, graded, inv, logdet, spd
from random_programs.rounding import SLACK

FLAGS = {np.float64: "--dtype=f64", np.float32: "--dtype=f32"}


def assert_as_written(actual, formula, values, dtype=np.float64):
    """Each output has at most SLACK times the error of `formula`, against extended precision."""
    rounded = {name: np.asarray(value, dtype) for name, value in values.items()}
    truth = formula(**{name: value.astype(np.longdouble) for name, value in rounded.items()})
    for name, written in formula(**rounded).items():
        allowed = max(
            np.linalg.norm(written - truth[name]), np.finfo(dtype).eps * np.linalg.norm(truth[name])
        )
        assert np.linalg.norm(actual[name] - truth[name]) <= SLACK * allowed, name


def scaled(rng, matrix, orders):
    units = 10 ** rng.uniform(-orders, orders, len(matrix))
    return matrix * np.outer(units, units)


KALMAN = """n = {n}; m = {m}
Matrix F(n, n); Matrix Q(n, n) <SPSD>; Matrix H(m, n); Matrix R(m, m) <SPD>; Matrix P(n, n) <SPD>
ColumnVector x(n); ColumnVector z(m)
let Pp = F*P*F' + Q
let S = H*Pp*H' + R
let K = Pp*H'*inv(S)
let r = z - H*F*x
xn = F*x + K*r
Pn = (I - K*H)*Pp
Pj = (I - K*H)*Pp*(I - K*H)' + K*R*K'
l = r'*inv(S)*r + logdet(S)
G = inv(R + H*P*H')*H*P*F
"""


def kalman(F, Q, H, R, P, x, z):
    Pp = F @ P @ F.T + Q
    S = H @ Pp @ H.T + R
    K = Pp @ H.T @ inv(S)
    r = z - H @ F @ x
    rest = eye(len(F), F) - K @ H
    return {
        "xn": F @ x + K @ r,
        "Pn": rest @ Pp,
        "Pj": rest @ Pp @ rest.T + K @ R @ K.T,
        "l": r @ inv(S) @ r + logdet(S),
        "G": inv(R + H @ P @ H.T) @ H @ P @ F,
    }


def kalman_data(rng, n, m, condition):
    return {
        "F": graded(rng, n, n, 10),
        "Q": 1e-3 * spd(rng, n, condition),
        "H": rng.standard_normal((m, n)),
        "R": spd(rng, m, condition) / condition**0.5,
        "P": scaled(rng, spd(rng, n, condition), np.log10(condition) / 4),
        "x": 1e3 + rng.standard_normal(n),
        "z": rng.standard_normal(m),
    }


def build_with(texc, compiler):
    """Builds with another compiler or for another processor, and allows no warning."""
    if compiler:
        name, _, flags = compiler.partition(" ")
        texc.environment |= {"CXX": name, "TEXC_CXXFLAGS": f"{flags} -Wall -Wextra -Werror"}


@pytest.mark.parametrize(
    ("n", "m", "dtype", "layout", "compiler"),
    [
        (3, 1, np.float64, "column", ""),
        (4, 2, np.float64, "column", "g++"),
        (5, 4, np.float64, "row", "clang++-22 -march=x86-64"),
        (7, 3, np.float32, "column", ""),
        (19, 11, np.float64, "column", "g++ -mno-avx512f"),
        (33, 18, np.float32, "row", ""),
    ],
)
def test_a_kalman_step_is_as_accurate_as_written(texc, rng, n, m, dtype, layout, compiler):
    build_with(texc, compiler)
    program, options = KALMAN.format(n=n, m=m), [FLAGS[dtype], f"--layout={layout}"]
    assert not texc.explain(program, *options)["needs_library"]
    for condition in (3, 1e7 if dtype == np.float64 else 1e3):
        values = kalman_data(rng, n, m, condition)
        assert_as_written(texc.run(program, values, *options), kalman, values, dtype)


@pytest.mark.parametrize("limit", [2048, 0])
def test_josephs_form_keeps_its_digits_where_the_gain_cancels(texc, rng, limit):
    program = """N = 400
    Tensor P(7, 7, N) <SPD>; Tensor R(3, 3, N) <SPD>; Tensor H(3, 7, N); Tensor Pn(7, 7, N)
    for b = 1:N {
      let K = P[:,:,b]*H[:,:,b]'*inv(H[:,:,b]*P[:,:,b]*H[:,:,b]' + R[:,:,b])
      Pn[:,:,b] = (I - K*H[:,:,b])*P[:,:,b]*(I - K*H[:,:,b])' + K*R[:,:,b]*K'
    }"""

    def formula(P, R, H):
        K = P @ H.T @ inv(H @ P @ H.T + R)
        rest = eye(7, P) - K @ H
        return {"Pn": rest @ P @ rest.T + K @ R @ K.T}

    def draw():
        F = scaled(rng, rng.standard_normal((7, 7)), 1.5)
        P = F @ scaled(rng, spd(rng, 7), 2) @ F.T + scaled(rng, spd(rng, 7), 2)
        H = rng.standard_normal((3, 7)) * 10 ** rng.uniform(-2, 2, 7)
        return {"P": (P + P.T) / 2, "R": scaled(rng, spd(rng, 3), 2), "H": H}

    def is_solvable(P, R, H):
        S = H @ P @ H.T + R
        return np.linalg.cond(S / np.sqrt(np.outer(np.diag(S), np.diag(S)))) < 1e7

    draws = [each for each in (draw() for _ in range(1000)) if is_solvable(**each)][:400]
    values = {name: np.stack([each[name] for each in draws], axis=-1) for name in "PRH"}
    out = texc.run(program, values, f"--inline-limit={limit}")["Pn"]
    for b, each in enumerate(draws):
        assert_as_written({"Pn": out[..., b]}, formula, each)


@pytest.mark.parametrize("order", [2, 3, 4, 9])
@pytest.mark.parametrize(("dtype", "reach"), [(np.float64, 150), (np.float32, 17)])
def test_a_definite_matrix_may_have_any_scale(texc, rng, order, dtype, reach):
    program = f"""Matrix S({order}, {order}) <SPD>; ColumnVector y({order})
    Matrix T({order}, {order}) <SPD>
    x = inv(S)*y; q = y'*inv(S)*y; d = logdet(S); L = chol(T)"""
    core, y = spd(rng, order, 30), rng.standard_normal(order)
    truth = np.linalg.solve(core, y)
    for exponents in [np.full(order, k * reach / 8) for k in (-8, -1, -0.4, 0.4, 1, 8)] + [
        np.linspace(-reach, reach, order)
    ]:
        units = 10**exponents
        matrix = core * np.outer(units, units)
        out = texc.run(program, {"S": matrix, "T": matrix, "y": y * units}, FLAGS[dtype])
        close = {"rtol": 0, "atol": 2000 * np.finfo(dtype).eps}
        np.testing.assert_allclose(out["x"] * units, truth, **close)
        np.testing.assert_allclose(out["q"] / (y @ truth), 1, **close)
        np.testing.assert_allclose(
            out["d"], logdet(core) + 2 * np.log(units).sum(), close["atol"], close["atol"]
        )
        np.testing.assert_allclose(out["L"] / units[:, None], np.linalg.cholesky(core), **close)


@pytest.mark.parametrize("order", [2, 4, 7, 20])
def test_a_singular_matrix_is_refused(texc, rng, order):
    thin = rng.standard_normal((order, order - 1))
    for facts, matrix, complaint in [
        ("<SPD>", thin @ thin.T, "is not positive definite"),
        ("", thin @ rng.standard_normal((order - 1, order)), "is singular"),
    ]:
        program = f"Matrix A({order}, {order}) {facts}; ColumnVector b({order}); x = inv(A)*b"
        values = {"A": matrix, "b": np.ones(order)}
        assert f"A {complaint}" in texc.refuse(program, values)
        matrix[-1, 0] = matrix[0, -1] = np.nan
        assert "A has an element that is NaN" in texc.refuse(program, values, "--unchecked")


@pytest.mark.parametrize(
    ("m", "n", "dtype"), [(3, 2, np.float64), (13, 6, np.float32), (37, 21, np.float64)]
)
def test_the_factorizations_give_their_matrices_back(texc, rng, m, n, dtype):
    program = f"""Matrix A({m}, {n}); Matrix S({m}, {m}) <Symmetric>
    Q, R = qr(A); U, s, V = svd(A); w, Z = eigh(S)"""
    assert not texc.explain(program)["needs_library"]
    repeated = np.zeros((m, n))
    repeated[:2] = 1
    faint = rng.standard_normal((m, n))
    faint[:, 0] *= 100 * np.finfo(dtype).smallest_subnormal
    faint[0, 1:] = 0
    offset = 1e15 * (1e3 + rng.random((m, n)))
    for a in (graded(rng, m, n, 1e12), offset, repeated, 0 * repeated, np.ones((m, n)), faint):
        a = a.astype(dtype).astype(np.float64)
        s = (a @ a.T - np.abs(a).max() ** 2 * np.diag(np.arange(m) % 2)).astype(dtype)
        s[0, 1:] = s[1:, 0] = a[1:, 0]
        out = texc.run(program, {"A": a, "S": s}, FLAGS[dtype])
        out = {name: value.astype(np.float64) for name, value in out.items()}
        limit = 10 * m * np.finfo(dtype).eps
        for actual, expected in [
            (out["Q"] @ out["R"], a),
            (out["U"] * out["s"] @ out["V"].T, a),
            (out["Z"] * out["w"] @ out["Z"].T, s),
            (out["s"], np.linalg.svd(a, compute_uv=False)),
            (out["w"], np.linalg.eigvalsh(s.astype(np.float64))),
            *((out[name].T @ out[name], np.eye(out[name].shape[1])) for name in "QUVZ"),
        ]:
            assert np.abs(actual - expected).max() <= limit * np.abs(expected).max()


def test_literal_blocks_keep_their_values_without_their_zeros(texc, rng):
    program = """Scalar dt; Matrix P(6, 6) <SPD>; Matrix X(6, 5); Matrix A(3, 3)
    let F = [eye(3), dt*eye(3); A, zeros(3, 3)]
    let H = [0, 1, 0, 0, dt, 0; 1, 0, 0, 0, 0, 0]
    Pp = F*P*F'; Y = H*F*X; Z = X'*F; E = expm(F)"""
    assert "texc::fixed::pattern<" in texc(texc.write(program)).stdout

    def formula(dt, P, X, A):
        one = eye(3, A)
        F = np.block([[one, dt * one], [A, 0 * one]])
        H = np.array([[0, 1, 0, 0, dt, 0], [1, 0, 0, 0, 0, 0]], A.dtype)
        E = scipy.linalg.expm(F.astype(np.float64))
        return {"Pp": F @ P @ F.T, "Y": H @ F @ X, "Z": X.T @ F, "E": E}

    values = {"dt": 0.1, "P": scaled(rng, spd(rng, 6), 3), "X": 1e6 + rng.random((6, 5))}
    values["A"] = rng.standard_normal((3, 3))
    assert_as_written(texc.run(program, values), formula, values)


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_the_exponential_is_right_to_the_ends_of_its_range(texc, dtype):
    limits = np.finfo(dtype)
    low, high = np.log(limits.smallest_subnormal), np.log(limits.max)
    special = [0, np.nan, np.inf, -np.inf, limits.max, -limits.max, limits.tiny]
    x = np.concatenate([np.linspace(low - 2, high + 2, 1500), np.linspace(-1, 1, 493), special])
    x = x.astype(dtype)
    y = texc.run("ColumnVector x(2000); y = exp(x)", {"x": x}, FLAGS[dtype])["y"]
    with np.errstate(over="ignore"):
        expected = np.exp(x.astype(np.longdouble)).astype(dtype)
    np.testing.assert_allclose(y, expected, rtol=2 * limits.eps, atol=limits.smallest_subnormal)


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_the_logarithm_and_the_hyperbolic_tangent_are_right_everywhere(texc, rng, dtype):
    limits = np.finfo(dtype)
    special = [0, -0.0, np.nan, np.inf, -np.inf, limits.max, limits.smallest_subnormal, 1, -1, 20]
    wide = 2.0 ** rng.uniform(limits.minexp - limits.nmant, limits.maxexp - 1, 600)
    near_one = 1 + rng.uniform(-1, 1, 390) * 10 ** rng.uniform(-9, 0, 390)
    x = np.concatenate([special, wide, near_one, rng.uniform(-3, 3, 1000)]).astype(dtype)
    out = texc.run("ColumnVector x(2000); log_x = log(x); tanh_x = tanh(x)", {"x": x}, FLAGS[dtype])
    for name, function in {"log_x": np.log, "tanh_x": np.tanh}.items():
        with np.errstate(all="ignore"):
            expected = function(x.astype(np.longdouble)).astype(dtype)
        np.testing.assert_allclose(out[name], expected, rtol=3 * limits.eps, atol=0)
    assert np.signbit(out["tanh_x"][1])


def test_a_logarithm_of_a_determinant_near_one_keeps_its_digits(texc, rng):
    d = 1 + 1e-12 * rng.standard_normal(9)
    out = texc.run("Matrix D(9, 9) <Diagonal>; l = logdet(D)", {"D": d})
    assert out["l"] == pytest.approx(np.log(d).sum(), rel=1e-13, abs=0)


@pytest.mark.parametrize("order", [13, 600])
def test_banded_matrices_are_inlined_only_while_their_order_is_small(texc, rng, order):
    program = f"""n = {order}; Matrix T(n, n) <Tridiagonal>; Matrix S(n, n) <Tridiagonal, SPD>
    Matrix B(n, 3); X = inv(T)*B; Y = inv(T')*S*B; Z = inv(S)*(T*T + S)*B"""
    assert texc.explain(program)["needs_library"] == (order == 600)
    T = np.triu(np.tril(rng.standard_normal((order, order)), 1), -1)
    S = scaled(rng, 2 * np.eye(order) - np.eye(order, k=1) - np.eye(order, k=-1), 2)
    B = 100 + rng.standard_normal((order, 3))
    out = texc.run(program, {"T": T, "S": S, "B": B})
    for matrix, x, b in [(T, out["X"], B), (T.T, out["Y"], S @ B), (S, out["Z"], (T @ T + S) @ B)]:
        assert (np.abs(matrix @ x - b) <= 1e-13 * (np.abs(matrix) @ np.abs(x)).max()).all()


def test_long_sums_in_single_precision_keep_their_digits(texc):
    build_with(texc, "clang++-22 -march=x86-64")
    program = """ColumnVector x(2047); Matrix A(2, 1023)
    s = sum(x); d = x'*x; G = A*A'; y = A*x[1:1023]"""
    tenth = np.float32(0.1)
    values = {"x": np.full(2047, tenth), "A": np.full((2, 1023), tenth)}
    out = texc.run(program, values, "--dtype=f32")
    tenth = np.float64(tenth)
    for name, expected in {"s": 2047 / tenth, "d": 2047, "G": 1023, "y": 1023}.items():
        np.testing.assert_allclose(out[name], expected * tenth**2, rtol=30 * 2.0**-23)


BATCH = """n = {n}; N ~ 1000
Tensor S(n, n, N) <SPD>; Tensor A(N, n, n); Matrix y(n, N); Matrix W(2, n); Scalar c
x[:,b] = W*inv(S[:,:,b] + c*I)*y[:,b]
d[b] = y[:,b]'*inv(S[:,:,b])*y[:,b] + logdet(S[:,:,b])
X[:,:,b] = inv(A[b,:,:])
e[b] = det(A[b,:,:]) + norm(max(tanh(inv(A[b,:,:]')*y[:,b]), 0))
"""


def one_of_batch(S, A, y, W, c):
    sign = np.linalg.slogdet(A.astype(np.float64))[0].astype(A.dtype)
    return {
        "x": W @ inv(S + c * eye(len(S), S)) @ y,
        "d": y @ inv(S) @ y + logdet(S),
        "X": inv(A),
        "e": sign * np.exp(logdet(A)) + np.linalg.norm(np.maximum(np.tanh(inv(A.T) @ y), 0)),
    }


@pytest.mark.parametrize(
    ("n", "dtype", "layout", "compiler"),
    [
        (3, np.float64, "row", "g++"),
        (5, np.float32, "column", ""),
        (11, np.float64, "column", "clang++-22 -mno-avx512f"),
    ],
)
def test_each_problem_of_a_batch_is_solved_as_if_alone(texc, rng, n, dtype, layout, compiler):
    build_with(texc, compiler)
    program, options = BATCH.format(n=n), [FLAGS[dtype], f"--layout={layout}"]
    assert texc.explain(program, *options)["vectorised_batches"] == 4
    worst = 1e10 if dtype == np.float64 else 1e3
    for count in (5, 1003):
        conditions = np.where(np.arange(count) % 7 == 3, worst, 5)
        S = np.stack([scaled(rng, spd(rng, n, each), 2) for each in conditions], axis=-1)
        A = np.stack([graded(rng, n, n, each) for each in conditions])
        A[1] = np.eye(n)[::-1]
        y, W = rng.standard_normal((n, count)), rng.standard_normal((2, n))
        out = texc.run(program, {"S": S, "A": A, "y": y, "W": W, "c": 1e-3}, *options)

        def formula(S, A, y, W, c):
            each = [one_of_batch(S[..., b], A[b], y[:, b], W, c) for b in range(len(A))]
            return {name: np.stack([one[name] for one in each], axis=-1) for name in each[0]}

        for chosen in (conditions == 5, conditions == worst):
            part = {"S": S[..., chosen], "A": A[chosen], "y": y[:, chosen], "W": W, "c": 1e-3}
            actual = {name: value[..., chosen] for name, value in out.items()}
            assert_as_written(actual, formula, part, dtype)


def test_a_failure_names_the_first_bad_problem_of_a_batch(texc, rng):
    program = "N ~ 9000; Tensor A(3, 3, N) <SPD>; Matrix y(3, N); x[:,b] = inv(A[:,:,b])*y[:,b]"
    values = {"A": np.repeat(spd(rng, 3)[..., None], 9001, axis=2), "y": np.ones((3, 9001))}
    for bad in (9000, 4322, 5):
        values["A"][..., bad] = 1
        said = texc.refuse(program, values)
        assert f"A[:,:,b] is not positive definite, in problem {bad + 1} of the batch" in said
    values["A"][0, 1, 2] = 7
    assert "A[:, :, 2] is declared symmetric" in texc.refuse(program, values)


FIRMWARE = """Matrix F(3, 3); Matrix X(9, 3) <FullRank>; ColumnVector y(9); Scalar k
Tensor A(2, 2, 5); Matrix c(2, 5)
b = inv(X'*X)*X'*y
u[:,p] = inv(A[:,:,p])*c[:,p]
v = exp(y)[(k)]*b
repeat 90 { old = v; v = F*v } until norm(v - old) < 1e-9
"""

MAIN = r"""#include "firmware.hpp"
#include <cstdio>
double F[9] = {0.5, 0, 0, 0, 0.25, 0, 0, 0, 0.5};
double X[27], y[9], A[20], c[10], b[3], u[10], v[3], old[3];
void call(double k, double *out, long rows = 9) {
  using texc::columnMajor;
  const texc::Status status = firmware(
      columnMajor(F, 3, 3), columnMajor(X, rows, 3), columnMajor(y, 9), k, columnMajor(A, 2, 2, 5),
      columnMajor(c, 2, 5), columnMajor(out, 3), columnMajor(u, 2, 5), columnMajor(v, 3),
      columnMajor(old, 3));
  std::printf("%d ", status.code);
  status.describe([](std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); });
  if (status)
    std::printf("%.4f %.4f %.4f %.4f", b[0], b[1], b[2], u[9]);
  std::puts("");
}
int main() {
  for (double shift : {0.0, 1e3}) {
    for (int i = 0; i < 9; ++i) {
      X[i] = 1, X[i + 9] = shift + i, X[i + 18] = X[i + 9] * X[i + 9];
      y[i] = (X[i + 18] - 2 * shift * X[i + 9] + shift * shift) / 64;
    }
    for (int p = 0; p < 5; ++p)
      A[4 * p + 1] = A[4 * p + 2] = 2, c[2 * p] = p;
    call(1, b);
  }
  call(1, y);
  call(1, b, 8);
  call(10, b);
  call(1.5, b);
  F[0] = -1;
  call(1, b);
  A[13] = 0;
  call(1, b);
}
"""


@pytest.mark.parametrize(
    "build",
    [
        "clang++-22 -O2 -march=native",
        "clang++-22 -Os -U__SSE2__",
        "g++ -O2 -march=native",
        "g++ -O0",
    ],
)
def test_firmware_needs_no_library_heap_thread_or_exception(texc, build):
    texc(texc.write(FIRMWARE, "firmware.texc"), "--no-exceptions", "-o", "firmware.cpp")
    texc.write(MAIN, "main.cpp")

    def shell(command):
        return subprocess.run(
            command.split(), cwd=texc.folder, check=True, stdout=subprocess.PIPE, text=True
        ).stdout

    flags = f"-std=c++20 -fno-exceptions -fno-rtti -Wall -Wextra -Werror -I{texc.build}/include"
    shell(f"{build} {flags} -c firmware.cpp")
    symbols = shell("nm --undefined-only --demangle firmware.o")
    assert not re.search("texc|alloc|operator new|tls|omp|thread|cxa|Unwind", symbols, re.I)
    assert ".tbss" not in shell("objdump -h firmware.o")
    # The caller may be built for another processor.
    shell(f"clang++-22 {flags} main.cpp firmware.o -o main")
    assert shell("./main").replace("-0.0000", "0.0000").splitlines() == [
        "0 0.0000 0.0000 0.0156 2.0000",
        "0 15625.0000 -31.2500 0.0156 2.0000",
        "1 the output b shares memory with y",
        "1 X is 8 x 3, but must be 9 x 3",
        "1 exp(y)[(k)] is out of range: it has the position 10, where the extent is 9",
        "1 k must be a whole number, but is 1.5",
        "4 a loop ended by its count, before `norm(v - old) < 1e-09`",
        "2 A[:,:,p] is singular, in problem 4 of the batch",
    ]


def test_the_default_code_links_without_the_library_and_throws(texc):
    program = "Matrix X(3, 2) <FullRank>; ColumnVector y(3); b = inv(X'*X)*X'*y"
    texc(texc.write(program, "fit.texc"), "-o", "fit.cpp")
    main = """#include "fit.hpp"
    #include <cstdio>
    int main() {
      double X[6] = {1, 1, 1, 1, 1, 1 + 1e-6}, y[3] = {1, 1, 2}, b[2];
      for (int pass = 0; pass < 2; ++pass, X[5] = 1)
        try {
          fit(texc::columnMajor(X, 3, 2), texc::columnMajor(y, 3), texc::columnMajor(b, 2));
          std::printf("%.0f\\n", b[1]);
        } catch (const texc::Error &error) {
          std::puts(error.what());
        }
    }"""
    texc.write(main, "main.cpp")
    build = ["clang++-22", "-std=c++20", f"-I{texc.build}/include", "main.cpp", "fit.cpp"]
    subprocess.run([*build, "-o", "main"], cwd=texc.folder, check=True)
    output = subprocess.check_output([texc.folder / "main"], text=True)
    assert output == "1000000\nX does not have full rank\n"
