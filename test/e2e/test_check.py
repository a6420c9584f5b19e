"""`texc check` passes right plans and fails wrong ones; `texc bench` reports what it should."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.texc"))

EVERY_OPERATION = """
n ~ 13
Matrix A(n, n)
Matrix B(n, 7)
Matrix P(n, n) <Permutation>
Matrix Q(n, 7) <OrthogonalColumns>
Matrix D(n, n) <Diagonal>
Matrix W(n, n) <Banded(2, 1)>
RowVector r(n)
Tensor T(n, 5, n) <RowMajor>
IdentityMatrix I(n, n)
ZeroMatrix Z(n, 7)
X = inv(A + 3*I)*P*D*W*(B - Q + Z)
Y = pinv(B)
s = trace(A) + logdet(A) + norm(B) + r*diag(A)
E = sqrt(abs(B .* Q)) ./ (abs(B) + abs(Q))
F[i,j,k] = T[l,j,l] * A[i,m] * B[m,k] + B[i,k]
"""


KINDS = ["well-conditioned", "offset", "badly-scaled", "ill-conditioned"]


def sabotage(texc, wrong):
    """Has the generated code built with `wrong` in place of 1.25."""
    compiler = texc.folder / "saboteur"
    compiler.write_text(
        "#!/bin/sh\n"
        "for word; do case $word in */entry.cpp) source=${word%/*}/program.cpp;; esac; done\n"
        f'sed -i "s/1\\.25/{wrong}/" "$source"\n'
        'exec clang++-22 "$@"\n'
    )
    compiler.chmod(0o755)
    texc.environment |= {"CXX": str(compiler), "XDG_CACHE_HOME": str(texc.folder)}


def read_errors(stdout):
    """The errors of the plan and as written, by kind of data, for a program with one output."""
    rows = re.findall(r"(\S+) data +plan (\S+), as written ([-+.e\d]+)", stdout)
    return {kind: (float(plan), float(written)) for kind, plan, written in rows}


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_examples(texc, example):
    result = texc("check", example)
    assert result.stdout.startswith("ok")
    assert not result.stderr


@pytest.mark.parametrize("options", [[], ["--dtype=f32", "--layout=row", "--seed=5"]])
def test_every_operation(texc, options):
    result = texc("check", texc.write(EVERY_OPERATION), *options)
    assert result.stdout.count("ok") == 5
    assert not result.stderr


@pytest.mark.parametrize(("dtype", "wrong"), [("f64", "1.2500001"), ("f32", "1.251")])
def test_slightly_wrong_code_fails(texc, dtype, wrong):
    sabotage(texc, wrong)
    program = texc.write("Matrix A(40, 40)\nMatrix B(40, 30)\nX = 1.25*inv(A)*B\nY = A*B\n")
    result = texc("check", program, f"--dtype={dtype}", status=1)
    assert "FAIL X" in result.stdout
    assert "ok   Y" in result.stdout
    assert "but the literal evaluation gives" in result.stderr


def test_code_that_is_wrong_only_on_hard_data_fails_repeatably(texc):
    sabotage(texc, "(a < 0.01 ? 1.26 : 1.25)")
    program = texc.write("Scalar a\nMatrix A(7, 5)\nY = 1.25*a*A\n")
    result = texc("check", program, status=1)
    assert re.findall(r"! (\S+) data", result.stdout) == ["badly-scaled"]
    options = re.search(r"with (--data=badly-scaled) (--seed=\d+)", result.stderr).groups()
    again = texc("check", program, *options, status=1)
    assert again.stderr == result.stderr
    assert list(read_errors(again.stdout)) == ["badly-scaled"]
    texc("check", program, "--data=offset")
    texc("check", program, "a=2")


@pytest.mark.parametrize(("dtype", "epsilon"), [("f64", 2e-16), ("f32", 1e-7)])
def test_reports_the_error_as_written_for_each_kind_of_data(texc, dtype, epsilon):
    program = texc.write("Matrix A(20, 20)\nColumnVector b(20)\nx = inv(A)*b\n")
    errors = read_errors(texc("check", program, f"--dtype={dtype}").stdout)
    assert list(errors) == KINDS
    assert all(epsilon / 10 < error < 10 * epsilon for error in errors["well-conditioned"])
    assert all(error > 20 * epsilon for error in errors["ill-conditioned"])


def test_large_elements_do_not_hide_a_wrong_small_one(texc):
    program = texc.write("Matrix L(30, 30) <LowerTriangular>\nColumnVector x(30)\ny = L*x\n")
    L = np.diag(np.logspace(9, -9, 30))
    texc("check", program, *texc.bind({"L": L, "x": np.ones(30)}))
    L[28, 29] = 1e-12
    result = texc("check", program, *texc.bind({"L": L, "x": np.ones(30)}), "--unchecked", status=1)
    assert read_errors(result.stdout)["given"][0] < 1e-15
    assert "in y[28], plan 2.4e-04" in result.stdout


def test_a_nan_may_be_lost_only_where_it_does_not_matter(texc):
    program = texc.write(
        "Matrix L(30, 30) <LowerTriangular>\nColumnVector x(30)\ny = max(x, L*x)\n"
    )
    L, x = np.eye(30), np.ones(30)
    x[29] = np.nan
    assert "NaNs" in texc("check", program, *texc.bind({"L": L, "x": x})).stderr
    L[2, 29] = np.nan
    values = texc.bind({"L": L, "x": np.ones(30)})
    result = texc("check", program, *values, "--unchecked", status=1)
    assert "y[2], but the literal evaluation gives NaN" in result.stderr


@pytest.mark.parametrize("scale", [1e200, 1e-200])
def test_the_literal_norm_stays_in_range(texc, scale):
    sabotage(texc, "1.26")
    program = texc.write("ColumnVector x(4)\ns = 1.25*norm(x)\n")
    result = texc("check", program, *texc.bind({"x": np.full(4, scale)}), status=1)
    assert float(re.search(r"evaluation gives (\S+)", result.stderr)[1]) / scale == pytest.approx(
        2.5
    )


def test_data_too_hard_for_the_formula_are_no_failure(texc):
    program = texc.write("Matrix A(9, 9)\nlet B = A*A*A*A\nX = inv(B*B + B*B*B)\n")
    result = texc("check", program, "--accuracy=stable")
    assert result.stdout.startswith("ok")
    assert not result.stderr


@pytest.mark.parametrize(("sign", "words"), [("~", "(with m = "), ("=", "(compiled for m = ")])
def test_hard_data_are_tried_at_smaller_sizes(texc, sign, words):
    program = texc.write(f"m {sign} 1800\nMatrix A(m, m)\nMatrix B(m, m)\nC = A*B\n")
    full, *smaller = texc("check", program).stdout.splitlines()[1:]
    assert "differ by" in full
    assert "m = " not in full
    assert [line.split()[0] for line in smaller if words in line] == KINDS


def test_ill_conditioning_is_no_failure(texc, rng):
    Q = np.linalg.qr(rng.standard_normal((30, 30)))[0]
    values = texc.bind({"A": Q * np.logspace(0, 9, 30) @ Q.T})
    program = texc.write("Matrix A(30, 30) <SPD>\nColumnVector b(30)\nx = inv(A)*b\n")
    assert texc("check", program, *values).stdout.startswith("ok")


def test_other_sound_methods_are_no_failure(texc):
    program = texc.write(
        "Matrix X(60, 7) <FullRank>; Matrix Y(60, 5); Matrix W(7, 60) <FullRank>\n"
        "Matrix A(30, 30); Matrix S(30, 30) <Symmetric>; ColumnVector v(30); ColumnVector w(7)\n"
        "B = inv(X'*X)*X'*Y\nm = W'*inv(W*W')*w\na = inv(A')*v\ns = inv(S)*v\nc = A*S*A*v\n"
    )
    texc("check", program, "--accuracy=stable")


def test_cancellation_is_no_failure(texc):
    program = texc.write("Matrix A(20, 20)\nMatrix B(20, 9)\nX = A*inv(A)*B - B\n")
    assert "mostly rounding error" in texc("check", program).stderr


@pytest.mark.parametrize(
    ("properties", "value", "message"),
    [
        ("Symmetric", "A*A", "X is declared symmetric, but X["),
        ("LowerTriangular", "A*A", "X is declared lower triangular"),
        ("SPSD", "A*A' - 2*v*v'/(v'*v)*3", "X is declared positive semidefinite"),
        ("FullRank", "v*v'", "X is declared to have full rank, but it is rank deficient"),
    ],
)
def test_false_assertion(texc, properties, value, message):
    program = f"Matrix A(9, 9)\nColumnVector v(9)\nMatrix X(9, 9) <{properties}>\nX = {value}\n"
    assert message in texc("check", texc.write(program), status=1).stderr


def test_bench_counts_the_sizes_that_it_times(texc):
    program = texc.write("m ~ 500\nMatrix A(m, 20)\nMatrix B(20, 30)\nC = A*B\n")
    values = texc.bind({"A": np.ones((10, 20))})
    report = json.loads(texc("bench", program, *values, "--json", "--repeat=5").stdout)
    assert report["flops"] == 2 * 10 * 20 * 30
    assert 0 < report["seconds"] <= report["median_seconds"]
    assert report["setup_seconds"] == 0
    assert report["samples"] == 5


def test_bench_restores_updated_operands(texc):
    # A second call on the result of the first would meet a matrix that is not positive definite.
    program = texc.write("Matrix S(9, 9) <SPD>\nColumnVector x(9)\nx = inv(S)*x\nS = S - 2*S\n")
    assert (
        "of 3 measurements on 1 thread"
        in texc("bench", program, "--repeat=3", "--threads=1").stdout
    )
